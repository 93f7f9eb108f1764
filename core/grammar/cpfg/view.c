#include "core/grammar/cpfg/view.h"

#include <string.h>

#include "core/grammar/cpfg/curve_files.h"
#include "core/grammar/cpfg/files.h"
#include "core/grammar/cpfg/numbers.h"
#include "core/grammar/cpfg/preprocess.h"
#include "core/grammar/cpfg/scenery.h"
#include "core/grammar/cpfg/surface_files.h"

typedef struct {
    Reader *reader;
    CMacros *macros;
    const char *path;
    Plant *plant;
    Style *style;
    Look *look;
    Tropism *old_tropism; // that of the deprecated commands, once there is one
    int curves;
    bool has_line_style;
} View;

// A command gets its first numbers, and the rest of its line. Only a file can make it fail.
typedef struct {
    Span name, rest;
    double n[3];
} Line;

static bool warn(View *view, const Line *line, const char *what) {
    reader_warn(view->reader, reader_place(view->reader, line->name.at), "'%.*s' %s",
                SPAN_QUOTED(line->name), what);
    return true;
}

static bool is_on(const Line *line) {
    return span_starts(span_trim(line->rest), "on") || span_starts(span_trim(line->rest), "1");
}

static Tropism *add_tropism(View *view, TropismKind kind) {
    Style *style = view->style;
    style->tropism_count = MIN(style->tropism_count + 1, MOST_TROPISMS);
    Tropism *tropism = &style->tropisms[style->tropism_count - 1];
    *tropism = (Tropism){kind, {0, 1, 0}, .intensity = 1};
    return tropism;
}

static Tropism *old_tropism(View *view) {
    return view->old_tropism ? view->old_tropism
                             : (view->old_tropism = add_tropism(view, TROPISM_AFTER));
}

// As in "T: 0 1 0 E: 0.2". Returns how many numbers follow the letter.
static int read_part(Span text, char letter, double *numbers, int most) {
    while (text.length > 0) {
        bool found = *text.at == letter && !char_is_digit(text.at[-1]);
        text = span_from(text, found && text.length > 1 && text.at[1] == ':' ? 2 : 1);
        if (found)
            return numbers_take(&text, numbers, most);
    }
    return 0;
}

static Vec3 unit_or_zero(const double *numbers) {
    Vec3 vector = numbers_vector(numbers);
    return vec_length(vector) > 0 ? vec_unit(vector) : vector;
}

static bool read_tropism(View *view, const Line *line) {
    double direction[3];
    if (view->style->tropism_count == MOST_TROPISMS)
        return warn(view, line, "is ignored: there is a limit of 8 tropisms");
    if (read_part(line->rest, 'T', direction, 3) < 3)
        return warn(view, line, "is ignored: it needs a direction, as in T: 0 1 0");
    bool torque = span_is(line->name, "torque");
    Tropism *tropism = add_tropism(view, torque ? TROPISM_TORQUE : TROPISM_BEFORE);
    tropism->direction = unit_or_zero(direction);
    (void)read_part(line->rest, 'A', &tropism->angle, 1);
    (void)read_part(line->rest, 'I', &tropism->intensity, 1);
    (void)read_part(line->rest, 'E', &tropism->elasticity, 1);
    (void)read_part(line->rest, 'S', &tropism->increment, 1);
    return true;
}

// The first is the key light.
static bool read_light(View *view, const Line *line) {
    double n[3];
    if (!view->look->light.given &&
        (read_part(line->rest, 'V', n, 3) == 3 || read_part(line->rest, 'O', n, 3) == 3))
        view->look->light = (VectorSetting){true, numbers_vector(n)};
    return true;
}

static bool read_box(View *view, const Line *line) {
    double x[2], y[2], z[2];
    if (read_part(line->rest, 'x', x, 2) + read_part(line->rest, 'y', y, 2) +
            read_part(line->rest, 'z', z, 2) <
        6)
        return warn(view, line, "is ignored: it needs x:, y: and z:, each with two numbers");
    view->look->box.given = true;
    view->look->box.value = (Box){{x[0], y[0], z[0]}, {x[1], y[1], z[1]}};
    return true;
}

typedef enum { FUNCTION, FUNCTION_SET, CONTOUR, CURVE, SURFACE, TRIANGLES, SCENERY } FileKind;
static const char *const FILE_COMMANDS[] = {"function", "function set", "contour",          "curve",
                                            "surface",  "tsurface",     "background scene", NULL};

static bool read_contents(View *view, FileKind kind, Span text, Span id, Span rest) {
    LSystem *lsystem = &view->plant->lsystem;
    double number = kind >= SURFACE;
    (void)numbers_take(kind == CONTOUR ? &id : &rest, &number, 1);
    if (kind <= FUNCTION_SET)
        return curve_files_read_functions(
            view->macros, text, kind == FUNCTION ? (int)fmin(fmax(number, 0), 1e6) : -1, lsystem);
    if (kind <= CURVE)
        return curve_files_read_contour(view->reader, text, kind == CURVE ? ++view->curves : number,
                                        lsystem);
    if (kind == SCENERY)
        return scenery_read(view->reader, text, &view->plant->props);
    arrput(view->style->surfaces, (Surface){.symbol = (uint8_t)*id.at});
    Surface *surface = &arrlast(view->style->surfaces);
    return kind == SURFACE ? surface_files_read_patches(
                                 view->reader, text, number,
                                 view->look->colors.from_map ? view->style->palette : NULL, surface)
                           : surface_files_read_triangles(view->reader, text, number, surface);
}

static bool read_file(View *view, FileKind kind, Span id, Span name, Span rest) {
    Reader *reader = view->reader;
    g_autofree char *path = reader_path_beside(view->path, name);
    Text raw = {0}, expanded = {0};
    if (name.length == 0)
        return reader_error(reader, name.at, "expected the name of a file");
    if (!files_read_text(reader, path, "a file that the view names", reader_place(reader, name.at),
                         &raw))
        return false;
    bool ok = kind != SCENERY || cpfg_preprocess(view->macros, path, &raw, &expanded);
    Span text;
    Text outer = files_enter(reader, kind == SCENERY ? expanded : raw, &text);
    ok = ok && read_contents(view, kind, text, id, rest);
    files_leave(reader, outer);
    return ok;
}

static bool read_files(View *view, FileKind kind, const Line *line) {
    Span rest = line->rest;
    bool has_id = kind == CONTOUR || kind == SURFACE || kind == TRIANGLES;
    Span id = has_id ? numbers_take_word(&rest) : (Span){rest.at, 0};
    do {
        Span name = numbers_take_word(&rest);
        if (!read_file(view, kind, id, name, rest))
            return false;
    } while (kind == SCENERY && span_trim(rest).length > 0);
    double sizes[3];
    return kind != SURFACE || numbers_take(&rest, sizes, 3) == 0 || span_trim(rest).length == 0 ||
           warn(view, line, "has a texture, and Thicket leaves textures out");
}

typedef enum {
    // With one number.
    ANGLE,
    ANGLE_FACTOR,
    COLOR,
    COLOR_INCREMENT,
    WIDTH,
    WIDTH_INCREMENT,
    SCALE,
    SCALE_MULTIPLIER,
    ELASTICITY,
    ELASTICITY_INCREMENT,
    TWIST,
    VIEWING_ANGLE,
    SCALE_FACTOR,
    SHADE_MODE,
    // With three.
    VIEWPOINT,
    REFERENCE,
    LIGHT_DIRECTION,
    TROPISM_DIRECTION,
    // With words.
    PAST_CUT,
    PROJECTION,
    RENDER_MODE,
    LINE_STYLE,
    TAPERED,
    CYLINDER_TWIST,
    Z_BUFFER,
    TROPISM,
    TORQUE,
    LIGHT,
    BOX,
    TEXTURE,
    LINE,
    IDLE, // and all after it: they tune OpenGL or cpfg's window
} Command;

// clang-format off
static const char *const COMMANDS[] = {
    "angle increment", "angle factor", "initial color", "color increment", "initial line width",
    "line width increment", "initial scale", "scale multiplier", "initial elasticity",
    "elasticity increment", "twist", "viewing angle", "scale factor", "shade mode",
    "viewpoint", "view reference point", "light direction", "tropism direction",
    "interpretation past %", "projection", "render mode", "line style", "tapered lines",
    "twist of cylinders", "z buffer", "tropism", "torque", "light", "box", "texture", "line",
    "front distance", "back distance", "min zoom", "max zoom", "generate on view change",
    "diffuse reflection", "surface ambient", "surface diffuse", "shadow map", "antialiasing",
    "concave polygons", "contour sides", "polygonization level", "font", "winfont", "ambient light",
    "background color", "cue range", "interpretation step", "rayshade objects", "rayshade scale",
    NULL};
// clang-format on

static int whole(double number) {
    return (int)fmin(fmax(number, -1e6), 1e6);
}

// A width with no style is in the units of the world.
static void set_width(View *view, const Line *line) {
    Span unit = span_trim(line->rest);
    view->style->width = line->n[0];
    if (unit.length > 0 || !view->has_line_style)
        view->style->pixel_widths = span_starts(unit, "p");
}

static bool set_number(View *view, Command command, const Line *line) {
    Style *style = view->style;
    Look *look = view->look;
    double x = line->n[0];
    if ((command == ANGLE_FACTOR || command == SCALE_FACTOR || command == VIEWING_ANGLE) &&
        !(x > 1e-6 && (command != VIEWING_ANGLE || x < 180)))
        return warn(view, line, "is ignored: its value is out of range");
    // clang-format off
    switch (command) {
    case ANGLE:                style->angle = x; break;
    case ANGLE_FACTOR:         style->angle = 360 / x; break;
    case COLOR:                style->color = CLAMP(whole(x), 0, (int)arrlen(style->palette) - 1); break;
    case COLOR_INCREMENT:      style->color_increment = whole(x); break;
    case WIDTH:                set_width(view, line); break;
    case WIDTH_INCREMENT:      style->width_increment = x; break;
    case SCALE:                style->scale = x; break;
    case SCALE_MULTIPLIER:     style->scale_factor = x; break;
    case ELASTICITY:           old_tropism(view)->elasticity = x; break;
    case ELASTICITY_INCREMENT: old_tropism(view)->increment = x; break;
    case TWIST:                look->twist = x / 10; break;
    case VIEWING_ANGLE:        look->angle = x; break;
    case SCALE_FACTOR:         look->scale = x; break;
    case SHADE_MODE:           look->shaded = x >= 3 && x <= 6; break;
    case VIEWPOINT:            look->viewpoint = numbers_vector(line->n); break;
    case REFERENCE:            look->reference = numbers_vector(line->n); break;
    case LIGHT_DIRECTION:      look->light = (VectorSetting){true, numbers_vector(line->n)}; break;
    default:                   old_tropism(view)->direction = unit_or_zero(line->n);
    }
    // clang-format on
    return true;
}

static bool obey(View *view, Command command, Line *line) {
    Span word = span_trim(line->rest);
    int wanted = command < VIEWPOINT ? 1 : 3;
    if (command < PAST_CUT)
        return numbers_take(&line->rest, line->n, wanted) == wanted
                   ? set_number(view, command, line)
                   : warn(view, line,
                          wanted == 1 ? "is ignored: it needs a number"
                                      : "is ignored: it needs three numbers");
    switch (command) {
    case PAST_CUT:
        view->plant->lsystem.cuts_at_once = !is_on(line);
        return true;
    case PROJECTION:
        view->look->perspective = span_starts(word, "pers");
        return true;
    case RENDER_MODE:
        view->look->shadows = span_starts(word, "shadows");
        view->look->shaded = span_starts(word, "shad") || span_starts(word, "flat");
        return true;
    case LINE_STYLE:
        view->has_line_style = span_starts(word, "p") || span_starts(word, "c");
        if (view->has_line_style)
            view->style->pixel_widths = span_starts(word, "pix");
        return true;
    case TAPERED:
    case CYLINDER_TWIST:
        *(command == TAPERED ? &view->style->tapers : &view->style->twists) = is_on(line);
        return true;
    case Z_BUFFER:
        view->style->overlays = !is_on(line);
        return true;
    case TROPISM:
    case TORQUE:
        return read_tropism(view, line);
    case LIGHT:
        return read_light(view, line);
    case BOX:
        return read_box(view, line);
    case TEXTURE:
        return warn(view, line, "is ignored: Thicket leaves textures out");
    case LINE:
        return warn(view, line, "is ignored: Thicket draws no line as a surface");
    default:
        return true;
    }
}

// cpfg passes over what it does not know.
static bool read_line(View *view, Span text) {
    Line line = {.rest = span_trim(text)};
    if (line.rest.length == 0)
        return true;
    (void)span_split(&line.rest, ':', &line.name);
    line.name = span_trim(line.name);
    g_autoptr(GString) spaced = g_string_new("");
    for (Span rest = line.name; rest.length > 0; rest = span_trim(rest)) {
        Span word = span_take_to_blank(&rest);
        g_string_append_printf(spaced, "%s%.*s", spaced->len ? " " : "", SPAN_QUOTED(word));
    }
    int kind = span_find(span_of(spaced->str), FILE_COMMANDS);
    int command = span_find(span_of(spaced->str), COMMANDS);
    if (kind >= 0)
        return read_files(view, (FileKind)kind, &line);
    if (command >= 0)
        return obey(view, (Command)MIN(command, IDLE), &line);
    if (view->reader->grammar->notes.count == NOTES_MAX)
        return true;
    Suggestion suggestion = {.word = line.name};
    suggestion_offer_all(&suggestion, COMMANDS);
    suggestion_offer_all(&suggestion, FILE_COMMANDS);
    reader_warn(view->reader, reader_place(view->reader, line.name.at),
                "the unknown command '%.*s' is ignored%s", SPAN_QUOTED(line.name), suggestion.hint);
    return true;
}

bool view_read(CMacros *macros, const char *path, Plant *plant, Look *look) {
    Reader *reader = macros->reader;
    View view = {reader, macros, path, plant, &plant->style, .look = look};
    Text raw = {0}, expanded = {0};
    bool ok = !path || (files_read_text(reader, path, "a view file", NAMED_BY_OPTION, &raw) &&
                        cpfg_preprocess(macros, path, &raw, &expanded));
    Span rest;
    Text outer = files_enter(reader, expanded, &rest);
    for (Span line; ok && span_split(&rest, '\n', &line);)
        ok = read_line(&view, line);
    files_leave(reader, outer);
    if (plant->style.tropism_count == 0)
        (void)old_tropism(&view); // for the symbol _
    return ok;
}
