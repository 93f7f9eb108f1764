#include <string.h>

#include "app/render/pattern.h"
#include "tests/support/harness.h"

static bool expands(const char *pattern, int frame, const char *expected, bool numbered) {
    PatternName name;
    Error err;
    return pattern_expand(pattern, frame, &name, &err) && strcmp(name.text, expected) == 0 &&
           name.numbered == numbered;
}

TEST(a_pattern_takes_the_frame_number) {
    CU_ASSERT(expands("f%d.png", 7, "f7.png", true));
    CU_ASSERT(expands("%04d/f%02d.png", 123, "0123/f123.png", true));
    CU_ASSERT(expands("100%%d.png", 7, "100%d.png", false));
    CU_ASSERT(expands("plain.png", 7, "plain.png", false));
}

TEST(no_other_format_gets_past_a_pattern) {
    const char *const patterns[] = {"%s",  "%n",  "a%", "%5d", "%-3d", "%0999999999999d",
                                    "%ld", "%1$d"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        PatternName name;
        Error err = {0};
        CU_ASSERT(!pattern_expand(patterns[i], 1, &name, &err) && strstr(err.message, patterns[i]));
    }
}
