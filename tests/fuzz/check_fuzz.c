#include "core/script/parse/step_parser.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source;
    Error err;
    if (!source_init(&source, "fuzz.check", (const char *)data, size, &err))
        return 0;
    for (Span line = {0}; source_next_line(&source, &line);) {
        Span word;
        if (!span_next_word(&(Span){line.at, line.length}, &word))
            continue;
        Step step = {0};
        step_parse(&step, &source, line, &err);
        step_finish(&step);
    }
    source_finish(&source);
    return 0;
}
