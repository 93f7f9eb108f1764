// thicket bench: times live frames of fixed scenes, and holds those frames against the reference.
#include <jansson.h>
#include <string.h>

#include "app/bench/bench_cases.h"
#include "app/commands/commands.h"

static bool is_chosen(const Options *options, const char *name) {
    for (int i = 0; i < options->operand_count; i++)
        if (strcmp(options->operands[i], name) == 0)
            return true;
    return options->operand_count == 0;
}

static bool check_name(const char *name, Error *err) {
    char names[256] = "";
    for (const BenchCase *bench = BENCH_CASES; bench->name; bench++) {
        if (strcmp(bench->name, name) == 0)
            return true;
        size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", bench->name);
    }
    return error_input(err, "there is no benchmark '%s'; there are %s", name, names);
}

static json_t *result_json(const char *name, const BenchResult *r) {
    json_t *passes = json_object();
    for (int i = 0; i < r->pass_count; i++)
        json_object_set_new(passes, r->passes[i].name, json_real(r->passes[i].ms));
    return json_pack("{ss si sf sf sf sf sf sf sf sI sf sf so}", "name", name, "frames", r->frames,
                     "median_ms", r->median_ms, "p99_ms", r->worst_ms, "first_picture_ms",
                     r->first_picture_ms, "children_per_second", r->children_per_second, "children",
                     r->children, "rounds", r->rounds, "nodes", r->nodes, "slots",
                     (json_int_t)r->slots, "memory_mb", r->resident_mb, "agreement", r->agreement,
                     "passes", passes);
}

static void print_result(const char *name, const BenchResult *r) {
    printf("\n%s: median %.2f ms, 99th percentile %.2f ms, agreement %.4f\n", name, r->median_ms,
           r->worst_ms, r->agreement);
    printf("  first picture after %.0f ms, %.1f million children a second, %.0f nodes in %u slots, "
           "%.0f MB\n",
           r->first_picture_ms, r->children_per_second / 1e6, r->nodes, r->slots, r->resident_mb);
    for (int i = 0; i < r->pass_count; i++)
        printf("  %9.3f ms  %s\n", r->passes[i].ms, r->passes[i].name);
    (void)fflush(stdout);
}

static bool run_cases(const Options *options, Context *context, Error *err) {
    Size size = options->has_size ? options->size : (Size){640, 360};
    json_t *report =
        json_pack("{ss ss si si s[]}", "version", THICKET_VERSION, "driver",
                  context_driver(context), "width", size.width, "height", size.height, "scenes");
    if (!options->json)
        printf("%dx%d on %s\n", size.width, size.height, context_driver(context));
    bool ok = true;
    for (const BenchCase *bench = BENCH_CASES; ok && bench->name; bench++) {
        if (!is_chosen(options, bench->name))
            continue;
        BenchResult result;
        ok = bench_measure(bench, context, options, size, &result, err);
        if (ok && options->json)
            json_array_append_new(json_object_get(report, "scenes"),
                                  result_json(bench->name, &result));
        else if (ok)
            print_result(bench->name, &result);
    }
    if (ok && options->json) {
        json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
        putchar('\n');
    }
    json_decref(report);
    return ok;
}

int command_bench(const Options *options, Error *err) {
    for (int i = 0; i < options->operand_count; i++)
        if (!check_name(options->operands[i], err))
            return (int)err->kind;
    Context *context = context_create(options->device, err);
    bool ok = context && run_cases(options, context, err);
    context_destroy(context);
    return ok ? STATUS_DONE : (int)err->kind;
}
