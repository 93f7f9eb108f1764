#include "core/path/ray/trace.h"

#include <stdlib.h>
#include <string.h>

TraceFunction *trace_choose(Error *err) {
    const struct {
        const char *name;
        TraceFunction *trace;
        bool runs;
    } kernels[] = {
#ifdef __x86_64__
        {"avx512", trace_avx512,
         __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq")},
        {"avx2", trace_avx2, __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")},
#endif
        {"portable", trace_portable, true},
    };
    const char *wanted = getenv("THICKET_VECTORS");
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++)
        if (kernels[i].runs && (!wanted || !*wanted || strcmp(wanted, kernels[i].name) == 0))
            return kernels[i].trace;
    error_machine(err,
                  "THICKET_VECTORS is '%.40s', which this processor cannot run; the kinds are "
                  "avx512, avx2 and portable",
                  wanted);
    return NULL;
}
