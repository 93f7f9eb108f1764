#include "core/view/path/mark.h"

#include <glib.h>

#include "core/base/digest.h"
#include "core/scene/call/call.h"
#include "core/scene/call/index.h"
#include "core/scene/locate.h"

static uint64_t add_number(uint64_t digest, int64_t number) {
    int64_t stored = GINT64_TO_LE(number);
    return digest_add(digest, &stored, sizeof stored);
}

// Four digits count. The odd constants keep round numbers off the edges, where the last digit of a
// sine would decide.
static uint64_t add_matrix(uint64_t digest, const Affine *matrix) {
    double size = affine_largest_axis_entry(matrix);
    if (!isnormal(size))
        return digest;
    digest = add_number(digest, (int64_t)floor(log(size) * 1e4 + M_LN2));
    for (int i = 0; i < 12; i++) {
        double entry = vec_get(i < 9 ? matrix->axis[i / 3] : matrix->origin, i % 3) / size;
        digest = add_number(digest, (int64_t)floor(fmod(entry, 1e9) * 1e4 + M_LN2));
    }
    return digest;
}

static uint64_t add_call(uint64_t digest, SceneSite call) {
    const Grammar *grammar = call.grammar;
    g_autofree char *name = g_ascii_strdown(
        grammar_rule_name(grammar, grammar->statements[call.site.statement].rule), -1);
    if (!grammar->plant) // whose rules have no names of the user's
        digest = digest_add(digest, name, strlen(name) + 1);
    call.site.spot = (Spot){0}; // so that a labelled part may be moved through a field
    Affine matrix;
    return site_matrix(grammar, call.site, ALL_LOOPS, 0, &matrix, &(Error){0})
               ? add_matrix(digest, &matrix)
               : digest;
}

bool mark_find(const Scene *scene, const Address *address, uint32_t *mark, Error *err) {
    g_autofree SceneSite *sites = g_new(SceneSite, address->length);
    NodeRef end;
    if (!scene_locate(scene, address->indices, address->length, sites, &end, err))
        return false;
    uint64_t digest = DIGEST_START;
    for (uint32_t i = 0; i < address->length; i++)
        digest = index_label(address->indices[i]) ? DIGEST_START : add_call(digest, sites[i]);
    const SceneSite *last = address->length ? &sites[address->length - 1] : NULL;
    if (last && grammar_rule_has_chance(last->grammar,
                                        last->grammar->statements[last->site.statement].rule))
        digest = add_number(digest, last->site.seed);
    *mark = (uint32_t)(digest ^ digest >> 32);
    return true;
}

bool address_use_labels(const Scene *scene, Address *address, Error *err) {
    g_autofree SceneSite *sites = g_new(SceneSite, address->length);
    if (!scene_locate(scene, address->indices, address->length, sites, &(NodeRef){0}, err))
        return false;
    for (uint32_t i = 0; i < address->length; i++)
        address->indices[i] =
            index_of_call(sites[i].grammar, sites[i].site.statement, sites[i].site.n);
    return true;
}
