#include "core/scene/compile/pieces.h"

#include <glib.h>

#include "core/scene/table/graft.h"

void pieces_finish(PieceWriter *writer) {
    hmfree(writer->shared);
}

void pieces_judge(const PieceWriter *writer, uint32_t state, Error *undrawable) {
    const Grammar *grammar = writer->graph->keys.grammar;
    uint32_t import = state_rule(writer->graph, state)->import;
    const PieceTable *piece = &writer->tables[import];
    const Table *table = &piece->built->table;
    uint32_t place = grammar->imports[import].place;
    if (piece->undrawable->kind)
        *undrawable = *piece->undrawable;
    else if (table->min_size != 0 || table->max_size != 0)
        grammar_error(grammar, place, undrawable,
                      "this scene has a size limit under many different uneven or moving scales, "
                      "and so cannot be drawn as an import; end its rules with 'md'");
    else if (table->motions.located && !writer->graph->states[state].key.seeded)
        grammar_error(grammar, place, undrawable,
                      "this scene uses px, py or pz in a rule that moves or is called very often, "
                      "so it can be drawn only in about a thousand fixed places; use #include, "
                      "which gives it the world's positions");
}

// The scene has all of the piece's materials.
static void match_materials(const Grammar *grammar, const PieceTable *piece, uint32_t *materials) {
    for (uint32_t own = 0; own < MAX(arrcount(piece->grammar->materials), 1); own++)
        while (!material_same(grammar->materials[materials[own]],
                              table_material(&piece->built->table, own)))
            materials[own]++;
}

bool pieces_add(PieceWriter *writer, uint32_t state, uint32_t *row, Error *err) {
    const StateGraph *graph = writer->graph;
    const Grammar *grammar = graph->keys.grammar;
    uint32_t import = state_rule(graph, state)->import;
    const PieceTable *piece = &writer->tables[import];
    bool placed = graph->states[state].key.seeded;
    if (!placed && hmgeti(writer->shared, piece->built) >= 0) {
        *row = hmget(writer->shared, piece->built);
        return true;
    }
    if ((writer->calls += piece->built->table.call_count) > MOST_PIECE_CALLS)
        return grammar_error(grammar, grammar->imports[import].place, err,
                             "the imported scenes are past the limit of %d calls in all",
                             MOST_PIECE_CALLS);
    uint32_t materials[MOST_MATERIALS] = {0};
    match_materials(grammar, piece, materials);
    Affine inward = AFFINE_IDENTITY;
    if (placed)
        (void)affine_invert(&graph->frames[graph->states[state].frame], &inward);
    *row = table_graft(writer->builder, piece->built, materials, &inward);
    if (!placed)
        hmput(writer->shared, piece->built, *row);
    return true;
}
