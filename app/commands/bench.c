// thicket bench: times live frames of fixed scenes, and compares those frames with the reference.
#include "app/bench/bench_measure.h"
#include "app/commands/commands.h"

static bool check_name(const char *name, Error *err) {
    g_autoptr(GString) names = g_string_new("");
    for (const BenchCase *bench = BENCH_CASES; bench->name; bench++) {
        if (strcmp(bench->name, name) == 0)
            return true;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", bench->name);
    }
    return error_input(err, "there is no benchmark '%s'; there are %s", name, names->str);
}

static double figure(const json_t *result, const char *key) {
    return json_number_value(json_object_get(result, key));
}

static void print_result(const char *name, const json_t *result) {
    printf("\n%s: median %.2f ms, 99th percentile %.2f ms", name, figure(result, "median_ms"),
           figure(result, "p99_ms"));
    if (!json_is_null(json_object_get(result, "agreement")))
        printf(", agreement %.4f", figure(result, "agreement"));
    printf("\n  first picture after %.0f ms, %.1f million children a second, %.0f nodes in %.0f "
           "slots, %.0f MB\n",
           figure(result, "first_picture_ms"), figure(result, "children_per_second") / 1e6,
           figure(result, "nodes"), figure(result, "slots"), figure(result, "memory_mb"));
    printf("  at most %.0f dispatches and %.0f waits a frame, %.0f MB of GPU buffers\n",
           figure(result, "dispatches"), figure(result, "waits"), figure(result, "gpu_mb"));
    const char *pass;
    json_t *ms;
    json_object_foreach(json_object_get(result, "passes"), pass, ms) {
        printf("  %9.3f ms  %s\n", json_real_value(ms), pass);
    }
    (void)fflush(stdout);
}

bool command_bench(Job *job, Error *err) {
    const Options *options = &job->options;
    for (int i = 0; i < options->operand_count; i++)
        if (!check_name(options->operands[i], err))
            return false;
    job->context = options_open_context(options, CONTEXT_PLAIN, err);
    if (!job->context)
        return false;
    Size size = options->framing.width > 0 ? (Size){options->framing.width, options->framing.height}
                                           : (Size){640, 360};
    const char *driver = context_driver(job->context);
    json_auto_t *report =
        json_pack("{ss ss si si sb s[]}", "version", THICKET_VERSION, "driver", driver, "width",
                  size.width, "height", size.height, "temporal", options->temporal, "scenes");
    if (!options->json)
        printf("%dx%d on %s\n", size.width, size.height, driver);
    for (const BenchCase *bench = BENCH_CASES; bench->name; bench++) {
        if (options->operand_count > 0 &&
            !g_strv_contains((const char *const *)options->operands, bench->name))
            continue;
        json_t *result = bench_measure(bench, job->context, options, size, err);
        if (!result)
            return false;
        json_array_append_new(json_object_get(report, "scenes"), result);
        if (!options->json)
            print_result(bench->name, result);
    }
    if (options->json) {
        json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
        putchar('\n');
    }
    return true;
}
