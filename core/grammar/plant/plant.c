#include "core/grammar/plant/plant.h"

static const PlantLimits DEFAULT_LIMITS = {.modules = 64000000,
                                           .small_modules = 250000,
                                           .work = 2000000000,
                                           .calls = 2000000,
                                           .rules = 150000};

static void finish(void *data) {
    Plant *plant = data;
    lsystem_finish(&plant->lsystem);
    style_finish(&plant->style);
    arrfree(plant->props);
}

static void release(Plant *plant) {
    g_rc_box_release_full(plant, finish);
}

Plant *plant_create(Grammar *grammar, Notation notation, const PlantLimits *limits) {
    Plant *plant = g_rc_box_new0(Plant);
    plant->lsystem.notation = notation;
    plant->style = style_create(notation);
    plant->limits = limits ? *limits : DEFAULT_LIMITS;
    plant->pixel = plant->unit = 1;
    grammar->plant = plant;
    grammar->release_plant = release;
    grammar->unlimited = true;
    return plant;
}

bool plant_set_steps(Plant *plant, double steps, Error *err) {
    if (steps < 0 || steps > LSYSTEM_MAX_STEPS ||
        (steps != floor(steps) && plant->lsystem.notation != NOTATION_HOUDINI))
        return error_input(err, "iterations must be a whole number from 0 to the limit of %d",
                           LSYSTEM_MAX_STEPS);
    plant->full_steps = steps;
    plant->lsystem.step_count = (uint32_t)ceil(steps);
    return true;
}

Grammar *plant_copy_grammar(const Grammar *grown, double steps) {
    Grammar *copy = g_new(Grammar, 1);
    *copy = (Grammar){.source = source_copy(&grown->source),
                      .plant = g_rc_box_acquire(grown->plant),
                      .release_plant = release,
                      .plant_steps = steps,
                      .solid_points = grown->solid_points,
                      .unlimited = true,
                      .written_rules = grown->written_rules,
                      .settings = grown->settings,
                      .seed_kind = grown->seed_kind,
                      .seed = grown->seed,
                      .seed_given = grown->seed_given,
                      .lineage_seed = grown->lineage_seed};
    for (size_t i = 0; i < arrlenu(grown->sets); i++)
        arrput(copy->sets, grown->sets[i]);
    for (size_t i = 0; i < arrlenu(grown->materials); i++)
        arrput(copy->materials, grown->materials[i]);
    for (size_t i = 0; i < arrlenu(grown->files); i++)
        arrput(copy->files, grown->files[i]);
    for (size_t i = 0; i < arrlenu(grown->texts); i++)
        arrput(copy->texts, grown->texts[i]);
    return copy;
}
