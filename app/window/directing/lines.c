#include "app/window/directing/lines.h"

#include "core/view/path/key.h"

static const char BYTE_ORDER_MARK[] = "\ufeff";

// Offsets into the text, in order.
typedef struct {
    size_t start, words, words_end, end, next;
    bool has_comment;
} Line;

static size_t ending_length(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] == '\r' || at[0] == '\n';
}

static size_t end_of_line(const GString *text, size_t at) {
    while (at < text->len && ending_length(text->str + at) == 0)
        at++;
    return at;
}

static size_t first_line(const GString *text) {
    return g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

// With spaces, byte for byte, where source_init() sees a blank.
static char *copy_with_plain_blanks(const char *text, size_t length) {
    static const char *const BLANKS[] = {"\u00a0", "\u200b", BYTE_ORDER_MARK};
    char *copy = g_strndup(text, length);
    for (size_t i = 0; i < G_N_ELEMENTS(BLANKS); i++)
        for (char *at = copy; (at = strstr(at, BLANKS[i]));)
            memset(at, ' ', strlen(BLANKS[i]));
    return copy;
}

static Line find_line(const GString *text, int number) {
    Line line = {.next = first_line(text)};
    for (int i = 0; i < number; i++) {
        line.start = line.next;
        line.end = end_of_line(text, line.start);
        line.next = line.end + ending_length(text->str + line.end);
    }
    g_autofree char *plain = copy_with_plain_blanks(text->str + line.start, line.end - line.start);
    Span rest = {plain, line.end - line.start};
    line.words = line.words_end = line.start + (size_t)(span_trim(rest).at - plain);
    while (path_key_skip_word(&rest))
        line.words_end = line.start + (size_t)(rest.at - plain);
    line.has_comment = span_trim(rest).length > 0;
    return line;
}

static void splice(GString *text, size_t from, size_t to, const char *words) {
    g_string_erase(text, (gssize)from, (gssize)(to - from));
    g_string_insert(text, (gssize)from, words);
}

void lines_replace(GString *text, int line, const char *words) {
    Line found = find_line(text, line);
    splice(text, found.words, found.words_end, words);
}

void lines_extend(GString *text, int line, const char *words) {
    g_string_insert(text, (gssize)find_line(text, line).words_end, words);
}

void lines_delete(GString *text, int line) {
    Line found = find_line(text, line);
    if (found.has_comment)
        splice(text, found.words, found.words_end + strspn(text->str + found.words_end, " \t"), "");
    else
        splice(text, found.start, found.next, "");
}

void lines_append(GString *text, const char *lines) {
    const char *first = text->str + end_of_line(text, 0);
    g_autofree char *ending = *first ? g_strndup(first, ending_length(first)) : g_strdup("\n");
    if (text->len > first_line(text) && ending_length(text->str + text->len - 1) == 0)
        g_string_append(text, ending);
    g_autoptr(GString) added = g_string_new(lines);
    g_string_replace(added, "\n", ending, 0);
    g_string_append(text, added->str);
}
