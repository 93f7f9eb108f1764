#include <string.h>

#include "core/base/text/source.h"
#include "tests/support/harness.h"

static Source source_of(const char *text) {
    Source source;
    Error err;
    CU_ASSERT_FATAL(source_init(&source, "a.txt", text, strlen(text), &err));
    return source;
}

TEST(every_line_ending_and_a_byte_order_mark_give_the_same_text) {
    Source source = source_of("\xef\xbb\xbfone\r\ntwo\rthree\nfour");
    CU_ASSERT_STRING_EQUAL(source.text, "one\ntwo\nthree\nfour");
    int lines = 0;
    for (Span line = {0}; source_next_line(&source, &line);)
        lines++;
    CU_ASSERT_EQUAL(lines, 4);
    source_finish(&source);
}

TEST(utf16_is_known_by_its_mark) {
    const char *forms[] = {"\xff\xfex\0", "\xfe\xff\0x"};
    for (int i = 0; i < 2; i++) {
        Source source;
        Error err;
        CU_ASSERT_FALSE(source_init(&source, "a.txt", forms[i], 4, &err));
        CU_ASSERT_PTR_NOT_NULL(strstr(err.message, "UTF-16"));
    }
}

TEST(a_word_with_a_zero_byte_is_reported_as_not_text) {
    const char *forms[] = {"x\0y\0", "\0x\0y"};
    for (int i = 0; i < 2; i++) {
        Source source;
        Error err;
        CU_ASSERT_FATAL(source_init(&source, "a.txt", forms[i], 4, &err));
        source_error(&source, source.text, &err, "unknown word");
        CU_ASSERT_PTR_NOT_NULL(strstr(err.message, "zero byte"));
        source_finish(&source);
    }
}

TEST(the_caret_stands_under_the_word_after_tabs_and_accents) {
    Source source = source_of("first\n\tcaf\xc3\xa9 spehre \x1b\n");
    Error err;
    const char *names[] = {"box", "sphere", NULL};
    source_unknown(&source, (Span){strstr(source.text, "spehre"), 6}, "shape", names, &err);
    CU_ASSERT_EQUAL(err.line, 2);
    CU_ASSERT_EQUAL(err.column, 7);
    CU_ASSERT_STRING_EQUAL(err.message, "unknown shape 'spehre'; did you mean 'sphere'?");
    CU_ASSERT_STRING_EQUAL(err.excerpt, " caf\xc3\xa9 spehre ?\n      ^");
    source_finish(&source);
}

TEST(words_end_at_blanks_and_comments_but_not_inside_quotes) {
    Span rest = span_of(" scene\t\"my #1.es\" # why");
    Span word;
    CU_ASSERT(span_next_word(&rest, &word) && span_is(word, "SCENE"));
    CU_ASSERT(span_next_word(&rest, &word) && span_is(word, "my #1.es"));
    CU_ASSERT_FALSE(span_next_word(&rest, &word));
}

TEST(a_refused_number_has_its_cause) {
    double value = 0;
    CU_ASSERT(span_number(span_of("-.5e1"), &value) && value == -5);
    const char *cases[][2] = {
        {"0,5", "decimal comma"}, {"1e999", "finite"}, {"nan", "not a"}, {"0x10", "not a"}};
    for (int i = 0; i < 4; i++) {
        CU_ASSERT_FALSE(span_number(span_of(cases[i][0]), &value));
        CU_ASSERT_PTR_NOT_NULL(strstr(span_number_fault(span_of(cases[i][0])), cases[i][1]));
    }
}

TEST(a_note_is_kept_once) {
    Notes notes = {0};
    for (int i = 0; i < 100; i++)
        notes_add(&notes, NOTE_WARNING, NULL, NULL, "note %d", i % 2);
    CU_ASSERT_EQUAL(notes.count, 2);
}
