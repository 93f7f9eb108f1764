// Structure Synth's own examples, against the figures in examples.tsv.
#include <stdio.h>

#include "core/grammar/parse.h"
#include "core/scene/expand/expand.h"
#include "tests/support/harness.h"

// The count, then the sums of x, y, z, the squared length, red, green and blue.
static bool add_solid(void *context, const SceneObject *object, Error *err) {
    (void)err;
    if (object->rule->primitive > PRIMITIVE_SPHERE)
        return true;
    Vec3 c = affine_point(&object->here.matrix, (Vec3){0.5, 0.5, 0.5});
    Rgb rgb = color_to_rgb(object->here.color);
    double terms[8] = {1, c.x, c.y, c.z, vec_dot(c, c), rgb.red, rgb.green, rgb.blue};
    for (int i = 0; i < 8; i++)
        ((double *)context)[i] += terms[i];
    return true;
}

static bool matches(Span name, const double *want) {
    char path[256];
    (void)snprintf(path, sizeof path, "/usr/share/structure-synth/Examples/%.*s",
                   SPAN_QUOTED(name));
    Source source;
    Error err = {0};
    CU_ASSERT_FATAL(source_read(&source, path, &err));
    Grammar *grammar = grammar_parse(path, source.text, source.length, NULL, &err);
    double got[8] = {0};
    Expansion result;
    bool ok = grammar &&
              expand(grammar, &(ExpandDesc){.context = got, .visit = add_solid}, &result, &err);
    grammar_destroy(grammar);
    source_finish(&source);
    for (int i = 1; i < 8; i++)
        got[i] /= got[0];
    got[4] = sqrt(got[4] - got[1] * got[1] - got[2] * got[2] - got[3] * got[3]);
    for (int i = 0; i < 8; i++) {
        if (fabs(got[i] - want[i]) <= (i == 0 ? 0 : i <= 4 ? 0.005 * want[4] : 0.01))
            continue;
        printf("%s: figure %d is %g, not %g %s\n", path, i, got[i], want[i], err.message);
        return false;
    }
    return ok;
}

TEST(every_example_of_structure_synth_builds_the_same_structure) {
    Source table;
    Error err;
    CU_ASSERT_FATAL(source_read(&table, "tests/unit/scene/examples.tsv", &err));
    int matched = 0;
    for (Span line = {0}; source_next_line(&table, &line);) {
        if (span_starts(line, "#") || span_starts(line, "file\t"))
            continue;
        Span rest = line;
        Span name;
        Span word;
        double want[8] = {0};
        span_split(&rest, '\t', &name);
        for (int i = 0; i < 8; i++)
            CU_ASSERT(span_next_word(&rest, &word) && span_number(word, &want[i]));
        matched += matches(name, want);
    }
    CU_ASSERT_EQUAL(matched, 37);
    source_finish(&table);
}
