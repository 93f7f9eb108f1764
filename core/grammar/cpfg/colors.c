#include "core/grammar/cpfg/colors.h"

#include "core/grammar/cpfg/files.h"

enum { COLORS = 256 };

// A material's bytes: its index, its transparency, four colours, and its shininess.
enum { TRANSPARENCY = 1, DIFFUSE = 5, EMISSION = 8, SPECULAR = 11, SHININESS = 14 };
enum { MATERIAL_BYTES = 15 };

static const double LEAST_SPECULAR = 0.25; // a fainter highlight is left to the matte surface's own
static const double LEAST_EMISSION = 2;    // of a light, as a multiple of its diffuse colour
static const double ROUGHNESS_STEPS = 20;  // so that a ramp of colours makes few materials

static Rgb rgb_of(const uint8_t *bytes) {
    return (Rgb){(float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255};
}

static double brightest(const double *color) {
    return fmax(color[0], fmax(color[1], color[2]));
}

// The roughness is the one whose highlight is as wide as Blinn's with this exponent.
static Material nearest_material(const PhongMaterial *phong) {
    if (brightest(phong->emission) > LEAST_EMISSION * fmax(brightest(phong->diffuse), 0))
        return (Material){MATERIAL_LIGHT, .strength = 1};
    if (brightest(phong->specular) < LEAST_SPECULAR)
        return (Material){0};
    double roughness = pow(2 / (fmax(phong->shininess, 0) + 2), 0.25);
    return (Material){MATERIAL_GLOSS,
                      .roughness = (float)(round(roughness * ROUGHNESS_STEPS) / ROUGHNESS_STEPS)};
}

Paint colors_of_material(Grammar *grammar, const PhongMaterial *phong) {
    float sums[3];
    for (int i = 0; i < 3; i++)
        sums[i] = (float)fmin(fmax(phong->diffuse[i] + phong->emission[i], 0), 1);
    Color color = color_from_exact_rgb((Rgb){sums[0], sums[1], sums[2]});
    color.alpha = (float)fmin(fmax(phong->alpha, 0), 1);
    return (Paint){color, grammar_share_material(grammar, nearest_material(phong))};
}

static void take_materials(Grammar *grammar, const uint8_t *bytes, size_t length, Style *style,
                           ColorSource *source) {
    for (int i = 0; i < COLORS; i++) {
        arrput(style->palette, color_from_exact_rgb((Rgb){0.8F, 0.8F, 0.8F}));
        arrput(style->materials, 0);
    }
    for (const uint8_t *material = bytes; material < bytes + length; material += MATERIAL_BYTES) {
        double shares[MATERIAL_BYTES];
        for (int i = 0; i < MATERIAL_BYTES; i++)
            shares[i] = material[i] / 255.0;
        PhongMaterial phong = {shares + DIFFUSE, shares + EMISSION, shares + SPECULAR,
                               material[SHININESS], 1 - shares[TRANSPARENCY]};
        Paint paint = colors_of_material(grammar, &phong);
        style->palette[*material] = paint.color;
        style->materials[*material] = paint.material;
        if (*material == 0)
            source->background = (ColorSetting){true, rgb_of(material + EMISSION)};
    }
}

static void take_map(const uint8_t *bytes, size_t length, Style *style, ColorSource *source) {
    for (size_t i = 0; i < MAX(COLORS, length / 3); i++)
        arrput(style->palette,
               color_from_exact_rgb(i < length / 3 ? rgb_of(bytes + 3 * i) : (Rgb){1, 1, 1}));
    source->background = (ColorSetting){true, rgb_of(bytes)};
}

// A file with the model's stem wins over the only one of the other kind.
static bool find_colors(Reader *reader, char **path, bool *is_map) {
    const GrammarDesc *desc = reader->desc;
    if (desc->materials && desc->colormap)
        return error_input(reader->err, "give --materials or --colormap, not both");
    *is_map = desc->colormap != NULL;
    *path = g_strdup(*is_map ? desc->colormap : desc->materials);
    for (int turn = 0; turn < 4 && !*path; turn++) {
        *is_map = turn % 2;
        if (!files_find(reader, *is_map ? ".map" : ".mat", *is_map ? "--colormap" : "--materials",
                        turn < 2, path))
            return false;
    }
    return true;
}

bool colors_read(Reader *reader, Style *style, ColorSource *source) {
    g_autofree char *path = NULL;
    *source = (ColorSource){0};
    arrput(reader->grammar->materials, (Material){0});
    if (!find_colors(reader, &path, &source->from_map))
        return false;
    if (!path) {
        source->from_map = false;
        style_add_default_palette(style, COLORS);
        notes_add(&reader->grammar->notes, NOTE_REMARK, NULL, NULL,
                  "there is no .mat or .map file beside the model, so the colours are Thicket's; "
                  "--materials or --colormap names one");
        return true;
    }
    size_t length = 0;
    const char *role = source->from_map ? "a colour map" : "a file of materials";
    g_autofree uint8_t *bytes = files_read_bytes(reader, path, role, &length);
    if (!bytes)
        return false;
    size_t record = source->from_map ? 3 : MATERIAL_BYTES;
    if (length == 0 || length % record != 0)
        return error_at(
            reader->err, (SourcePos){.file = path},
            "this is not %s: that has %zu bytes for each colour, and this has %zu in all", role,
            record, length);
    if (source->from_map)
        take_map(bytes, length, style, source);
    else
        take_materials(reader->grammar, bytes, length, style, source);
    return true;
}
