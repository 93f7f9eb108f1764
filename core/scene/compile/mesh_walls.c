#include "core/scene/compile/mesh_walls.h"

#include "core/base/math/box.h"
#include "core/scene/call/mesh_color.h"
#include "core/scene/call/site_tint.h"

enum { TRIALS = 48 };

#define CANNOT "the rule table, which this scene needs, cannot "

typedef struct {
    const KeySpace *keys;
    CallSite site;
    uint32_t moving; // the USES_ flags of what differs among the nodes that make the call
    Affine matrix;
    Tint tint;
} MeshCall;

static bool keeps_shape(const MeshCall *call) {
    Affine probes[PROBES];
    if (!site_probe(call->keys->grammar, call->site, call->moving, call->keys->options.time,
                    probes))
        return true;
    double gap = 0;
    for (int k = 0; k < PROBES; k++) {
        (void)shape_thicken(&probes[k]);
        gap += vec_length(vec_sub(probes[k].origin, call->matrix.origin));
        for (int i = 0; i < 3; i++)
            gap += vec_length(vec_sub(probes[k].axis[i], call->matrix.axis[i]));
    }
    return gap < 1e-9;
}

static bool can_undo(const Tint *tint) {
    return !tint->random && tint->hue_scale == 1 && tint->scale[0] > 0 && tint->scale[1] > 0;
}

// Takes a share of a tint back, if it only shifts and scales.
static Tint undone(const Tint *tint, float share) {
    Tint back = TINT_UNCHANGED;
    if (!can_undo(tint))
        return back;
    float shift = tint->hue_shift + tint->hue_offset;
    back.hue_shift = -share * (shift - roundf(shift));
    for (int i = 0; i < 2; i++)
        back.scale[i] = powf(tint->scale[i], -share);
    return back;
}

// Whether undone() leads back to the caller's colour, whichever that is, in any node at any time.
static bool undoing_serves(const MeshCall *call, const Table *table) {
    const Grammar *grammar = call->keys->grammar;
    uint32_t uses = statement_color_uses(grammar, &grammar->statements[call->site.statement]);
    if (can_undo(&call->tint) && !(uses & call->moving))
        return true;
    Tint back = undone(&call->tint, 1);
    for (uint32_t i = 0; i < TRIALS; i++) {
        CallSite site = call->moving & USES_NODE ? site_trial(call->site, i) : call->site;
        Tint tint;
        if (!site_tint(grammar, site, 0.05 * i * i, false, &tint, &(bool){0}, &(Error){0}))
            continue;
        Hsva from = {((float)i + 0.5F) / TRIALS, 0.7F, 0.7F, 1};
        Hsva found = tint_apply(&back, tint_apply(&tint, from, table->pool, i), NULL, 0);
        if (mesh_colors_differ(hsva_to_rgb(from), hsva_to_rgb(found)))
            return false;
    }
    return true;
}

static void judge(const MeshCall *call, bool colors_known, const Table *table, Error *undrawable) {
    const Grammar *grammar = call->keys->grammar;
    uint32_t place = grammar->statements[call->site.statement].place;
    if (!keeps_shape(call))
        grammar_error(grammar, place, undrawable,
                      CANNOT "bend the walls of a 'mesh' with this call's %s; move that to a call "
                             "of its own, followed by one with fixed braces that leads to the mesh",
                      call->moving & USES_NODE ? "'rand' or position" : "'t'");
    else if (!colors_known && !undoing_serves(call, table))
        grammar_error(grammar, place, undrawable,
                      CANNOT
                      "grade the walls of a 'mesh' across this call's change of colour; move "
                      "that to a call of its own, followed by one that leads to the mesh");
}

bool mesh_walls_add(const KeySpace *keys, const StateKey *mesh, TableBuilder *builder,
                    Error *undrawable, Error *err) {
    const Grammar *grammar = keys->grammar;
    MeshCall call = {keys, mesh->mesh_from, .moving = mesh->mesh_moving};
    if (!site_matrix(grammar, call.site, ALL_LOOPS, keys->options.time, &call.matrix, err) ||
        !site_tint(grammar, call.site, keys->options.time, false, &call.tint, &(bool){0}, err))
        return false;
    bool solid = shape_thicken(&call.matrix);
    bool known = mesh->previous_color != KEY_NO_COLOR;
    if (!undrawable->kind)
        judge(&call, known, &builder->table, undrawable);
    Affine previous;
    if (!solid || !affine_invert(&call.matrix, &previous))
        return true;
    Color from = key_color(keys, mesh->previous_color);
    Color to = key_color(keys, mesh->color);
    int strips = known ? mesh_strips(from, to) : tint_changes(&call.tint) ? SHAPE_GRADED_STRIPS : 1;
    MeshTriangle triangles[SHAPE_MESH_TRIANGLES];
    int count =
        shape_mesh(&grammar->rules[mesh->rule], &previous, &AFFINE_IDENTITY, strips, triangles);
    for (int i = 0; i < count; i++) {
        Tint graded = known ? tint_constant(mesh_color(from, to, triangles[i].along))
                            : undone(&call.tint, 1 - triangles[i].along);
        TableCall wall = builder_plain_call(builder_shape_row(builder, &triangles[i].shape),
                                            &triangles[i].shape.matrix, (uint32_t)i);
        builder_set_tint(builder, &wall, &graded);
        builder_add_call(builder, &wall);
    }
    return true;
}
