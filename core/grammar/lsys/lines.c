#include "core/grammar/lsys/lines.h"

#include <string.h>

#include "core/grammar/lsystem/syntax.h"

enum { MOST_SEPARATORS = 100 }; // that are looked at in one entry, and entries in one line

// A grammar that is pasted from a book has the typesetter's signs.
static const char *const SIGNS[][2] = {
    {"\u2192", "->"}, {"\u27f6", "->"}, {"\u21d2", "->"}, {"\u2212", "-"}, {"\u2013", "-"},
    {"\u2014", "-"},  {"\u2227", "^"},  {"\u02c6", "^"},  {"\u2019", "'"}, {"\u2032", "'"},
    {"\u201c", "\""}, {"\u201d", "\""}, {"\u2217", "*"},  {"\u00d7", "*"}, {"\u00b7", "*"},
    {"\u2264", "<="}, {"\u2265", ">="}, {"\u2260", "!="}, {"\u223c", "~"}, {"\u2223", "|"},
    {"\u00b0", " "},  {"\u25e6", " "},  {"\u00ba", " "},  {"\u03b5", " "}, {"\u2009", " "},
    {"\u202f", " "},  {"\u2080", "0"},  {"\u2081", "1"},  {"\u2082", "2"}, {"\u2083", "3"},
    {"\u2084", "4"},  {"\u2085", "5"},  {"\u2086", "6"},  {"\u2087", "7"}, {"\u2088", "8"},
    {"\u2089", "9"},
};

// Of two that start alike, the longer comes first.
static const struct {
    const char *spelling;
    Key key;
} KEYWORDS[] = {
    {"angle scale", KEY_ANGLE_FACTOR},
    {"angle", KEY_ANGLE},
    {"delta", KEY_ANGLE},
    {"\u03b4", KEY_ANGLE},
    {"\u0394", KEY_ANGLE},
    {"iterations", KEY_ITERATIONS},
    {"generations", KEY_ITERATIONS},
    {"order", KEY_ITERATIONS},
    {"n", KEY_ITERATIONS},
    {"axiom", KEY_AXIOM},
    {"start", KEY_AXIOM},
    {"initiator", KEY_AXIOM},
    {"\u03c9", KEY_AXIOM},
    {"\u03a9", KEY_AXIOM},
    {"w", KEY_AXIOM},
    {"premise", KEY_PREMISE},
    {"width", KEY_WIDTH},
    {"thinning", KEY_THINNING},
    {"thickness scale", KEY_THINNING},
    {"thickness", KEY_WIDTH},
    {"step size scale", KEY_STEP_FACTOR},
    {"step size", KEY_STEP},
    {"step", KEY_STEP},
    {"gravity", KEY_GRAVITY},
    {"random seed", KEY_SEED},
    {"random scale", KEY_LEFT_OUT},
    {"seed", KEY_SEED},
    {"draw", KEY_DRAW},
    {"colors", KEY_COLORS},
    {"material", KEY_MATERIAL},
    {"set", KEY_SET},
    {"define", KEY_DEFINE},
    {"variables", KEY_IDLE},
    {"variable", KEY_DEFINE},
    {"constants", KEY_IDLE},
    {"alphabet", KEY_IDLE},
    {"ignore", KEY_IGNORE},
    {"context ignore", KEY_IGNORE},
    {"consider", KEY_CONSIDER},
    {"tropism", KEY_TROPISM},
    {"dialect", KEY_DIALECT},
    {"decomposition", KEY_DECOMPOSITION},
    {"homomorphism", KEY_HOMOMORPHISM},
    {"maximum depth", KEY_DEPTH},
};

static const char *const LABELS[] = {"p", "r", "rule", "rules", "production", "productions", NULL};

Key lines_key_of(Span keyword) {
    for (size_t i = 0; i < G_N_ELEMENTS(KEYWORDS); i++)
        if (span_is(keyword, KEYWORDS[i].spelling))
            return KEYWORDS[i].key;
    return KEY_PRODUCTION;
}

static void respell(Reader *reader) {
    const Source *source = &reader->grammar->source;
    for (uint32_t at = 0; at < source->length;) {
        Span sign = {source->text + at, 1};
        size_t length = 1;
        for (size_t i = 0; (unsigned char)source->text[at] > 127 && i < G_N_ELEMENTS(SIGNS); i++) {
            if (strncmp(sign.at, SIGNS[i][0], strlen(SIGNS[i][0])) == 0) {
                sign = span_of(SIGNS[i][1]);
                length = strlen(SIGNS[i][0]);
                break;
            }
        }
        text_append_span(&reader->text, sign, at, 0);
        at += (uint32_t)length;
    }
    text_append_span(&reader->text, (Span){"\n", 2}, (uint32_t)source->length, 0);
}

// An arrow is ->, -->, =>, or -> with a weight in it: -0.3->. Failing those it is the = of a
// production, which is the last one if a condition comes before it.
static bool find_arrow(Span text, Entry *entry) {
    const char *start = syntax_find_sign(text, "->", false);
    start = start ? start : memmem(text.at, text.length, "->", 2);
    start = start ? start : syntax_find_sign(text, "=>", false);
    const char *end = start ? start + 2 : NULL;
    const char *colon = syntax_find_sign(text, ":", false);
    if (!start && text.length > 1) {
        start = syntax_find_sign(span_from(text, 1), "=", false);
        if (start && colon && colon < start)
            start = syntax_find_sign(text, "=", true);
        end = start ? start + 1 : NULL;
    }
    if (!start)
        return false;
    if (*start == '-') {
        const char *digits = start;
        while (digits > text.at && strchr("0123456789.", digits[-1]))
            digits--;
        if (digits < start && digits > text.at + 1 && digits[-1] == '-' && !colon) {
            entry->weight = span_between(digits, start);
            start = digits;
        }
        while (start > text.at + 1 && start[-1] == '-' &&
               !strchr("<>", *(span_end(span_trim(span_between(text.at, start - 1))) - 1)))
            start--;
    }
    entry->key = KEY_PRODUCTION;
    entry->head = span_trim(span_between(text.at, start));
    entry->value = span_trim(span_between(end, span_end(text)));
    return true;
}

static bool has_arrow(Span text) {
    return memmem(text.at, text.length, "->", 2) != NULL;
}

// n and w are symbols too, so n needs a value that is no word, and w a colon.
static bool find_keyword(Span text, Entry *entry) {
    for (size_t i = 0; i < G_N_ELEMENTS(KEYWORDS); i++) {
        size_t length = strlen(KEYWORDS[i].spelling);
        if (!span_starts(text, KEYWORDS[i].spelling) ||
            (length < text.length && !char_is_blank(text.at[length]) &&
             !strchr(":=", text.at[length])))
            continue;
        Span value = span_from(text, length);
        bool colon = syntax_take(&value, ':');
        bool equals = !colon && syntax_take(&value, '=');
        value = span_trim(value);
        Key key = KEYWORDS[i].key;
        if (length == 1 &&
            (key == KEY_AXIOM ? !colon || has_arrow(text)
                              : span_starts(value, "->") || span_starts(value, "(") ||
                                    (equals && !char_is_digit(*value.at))))
            return false;
        *entry = (Entry){key, {text.at, length}, .value = value};
        return true;
    }
    return false;
}

// As in "p1 :", "Rule 2:" or "rules:". A lone p or r may be a symbol with a condition.
static Span without_label(Span text) {
    Span rest = text;
    Span word = {rest.at, 0};
    while (word.length < rest.length && g_ascii_isalpha(word.at[word.length]))
        word.length++;
    if (span_find(word, LABELS) < 0)
        return text;
    rest = span_trim(span_from(rest, word.length));
    if (word.length > 1 && span_starts(rest, "rules"))
        rest = span_trim(span_from(rest, strlen("rules")));
    size_t digits = MIN(strspn(rest.at, "0123456789"), rest.length);
    Span after = span_from(rest, digits);
    if (syntax_take(&after, ':'))
        return word.length > 1 || digits > 0 || !syntax_find_sign(after, ":", false)
                   ? span_trim(after)
                   : text;
    if (word.length == 1)
        return text;
    // In "rule 1 -> 11" the number is the symbol.
    after = span_trim(after);
    if (digits > 0 && (span_starts(after, "-") || span_starts(after, "=")))
        return rest;
    return digits == 0 && syntax_take(&after, '=') ? span_trim(after) : after;
}

static Span without_parentheses(Span text) {
    bool wrapped = text.length >= 2 && text.at[0] == '(' && text.at[text.length - 1] == ')';
    return wrapped ? span_trim((Span){text.at + 1, text.length - 2}) : text;
}

static bool classify(Span text, Entry *entry) {
    *entry = (Entry){0};
    text = span_trim(text);
    if (find_keyword(text, entry))
        return true;
    Span bare = without_label(text);
    if (bare.length == 0) {
        *entry = (Entry){KEY_IDLE, text, .value = bare};
        return true;
    }
    return find_arrow(without_parentheses(bare), entry);
}

// After a production with an arrow, only another with one is plain enough, or a whole keyword.
static bool starts_entry(Span piece, bool after_arrow) {
    Entry next;
    if (!classify(piece, &next) || next.head.length == 0)
        return false;
    if (next.key != KEY_PRODUCTION)
        return next.value.length > 0 &&
               (next.head.length > 1 ||
                (!after_arrow && (next.key == KEY_AXIOM || char_is_digit(*next.value.at))));
    return has_arrow(piece) ||
           (!after_arrow && char_is_blank(*piece.at) && g_ascii_isalnum(*next.head.at) &&
            (next.head.length == 1 || next.head.at[1] == '('));
}

// A comma or a semicolon is a symbol too, unless a whole entry follows it.
static const char *find_separator(Span text, const Entry *first) {
    if (first->key == KEY_SET || first->key == KEY_COLORS)
        return NULL;
    bool is_production = first->key == KEY_PRODUCTION;
    bool wrapped = is_production && *without_label(text).at == '(';
    int depth = 0, tried = 0;
    for (const char *at = is_production ? text.at : first->value.at; at < span_end(text); at++) {
        bool branches = first->key <= KEY_PREMISE && first->key != KEY_IDLE;
        depth += *at == '(' || (*at == '[' && branches);
        depth -= depth > 0 && (*at == ')' || (*at == ']' && branches));
        if (depth > 0 || (*at != ',' && *at != ';') || ++tried > MOST_SEPARATORS)
            continue;
        Span rest = span_between(at + 1, span_end(text));
        const char *end = syntax_find_sign(rest, (char[]){*at, '\0'}, false);
        if ((wrapped && span_trim(rest).length == 0) ||
            (starts_entry(end ? span_between(rest.at, end) : rest,
                          is_production && has_arrow(text)) &&
             at > text.at && classify(span_between(text.at, at), &(Entry){0})))
            return at;
    }
    return NULL;
}

static bool refuse_line(Reader *reader, Span line) {
    Span word = span_take_to_blank(&line);
    word.length -= word.length > 1 && word.at[word.length - 1] == ':';
    if (word.length == 1 || syntax_take_name(&(Span){word.at, word.length}).length < word.length)
        return reader_error(
            reader, word.at,
            "expected a production, such as 'F -> F+F', or a keyword and its "
            "value, such as 'angle 25'; a line that goes on with a word is indented");
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYWORDS); i++)
        suggestion_offer(&suggestion, KEYWORDS[i].spelling);
    return reader_error(reader, word.at, "unknown keyword '%.*s'%s", SPAN_QUOTED(word),
                        suggestion.hint);
}

// And not a keyword that is misspelt.
static bool is_word(Span text) {
    size_t letters = 0;
    while (letters < text.length && g_ascii_islower(text.at[letters + (letters == 0)]))
        letters++;
    return letters < 3;
}

static bool holds_word(const Entry *entry) {
    return entry->key == KEY_PRODUCTION || entry->key == KEY_AXIOM || entry->key == KEY_PREMISE;
}

// The book breaks a long successor into lines, and prints some axioms with no label.
static bool read_bare_word(Reader *reader, Span line, Entry **entries) {
    Span text = span_trim(line);
    Entry *last = arrlen(*entries) > 0 ? &arrlast(*entries) : NULL;
    if (last && holds_word(last) && is_word(text) &&
        (text.at > line.at || last->value.length == 0 || strchr("[]{}+-&^/\\|!(", *text.at))) {
        last->value = span_trim(span_between(last->value.at, span_end(line)));
        return true;
    }
    if (!is_word(text))
        return refuse_line(reader, text);
    arrput(*entries, ((Entry){KEY_AXIOM, {text.at, 0}, .value = text}));
    return true;
}

// An axiom needs no label if it is the only one, and comes before the productions.
static bool check_bare_axiom(Reader *reader, const Entry *entries) {
    const Entry *first = NULL;
    FOR_EACH_OF (const Entry, entry, entries, 0, arrlenu(entries)) {
        if (first && holds_word(entry) && entry->key != KEY_PRODUCTION &&
            (entry->head.length == 0 || (first->key == KEY_AXIOM && first->head.length == 0)))
            return refuse_line(reader, (entry->head.length ? first : entry)->value);
        first = !first && holds_word(entry) && !span_is(entry->head, "n") ? entry : first;
    }
    return true;
}

static bool read_line(Reader *reader, Span line, Entry **entries) {
    Entry entry;
    if (!classify(line, &entry) && !has_arrow(line))
        return read_bare_word(reader, line, entries);
    size_t most = arrlenu(*entries) + MOST_SEPARATORS;
    for (Span text = span_trim(line); text.length > 0;) {
        if (arrlenu(*entries) == most)
            return reader_error(reader, text.at, "past the limit of %d entries in a line",
                                MOST_SEPARATORS);
        (void)classify(text, &entry);
        const char *separator = find_separator(text, &entry);
        if (!classify(separator ? span_between(text.at, separator) : text, &entry))
            return refuse_line(reader, text);
        arrput(*entries, entry);
        text = span_trim(span_between(separator ? separator + 1 : span_end(text), span_end(text)));
    }
    return true;
}

static void blank(Span text) {
    for (char *p = (char *)text.at; p < span_end(text); p++)
        *p = *p == '\n' ? '\n' : ' ';
}

// /* and // are symbols in a word with no arguments, and comments anywhere else.
static void blank_c_comments(Reader *reader, Span line, bool in_word) {
    for (const char *p = line.at; p + 1 < span_end(line); p++) {
        bool opens = p[0] == '/' && p[1] == '*';
        if (!opens && !(p[0] == '/' && p[1] == '/' && char_is_blank(p[2])))
            continue;
        Span before = span_trim(span_between(line.at, p));
        bool wordy = p + 4 < span_end(line) && g_ascii_islower(p[4]) && g_ascii_isalpha(p[3]);
        bool spaced = p > line.at && char_is_blank(p[-1]);
        bool plain = !memchr(before.at, '(', before.length);
        const char *end = opens ? strstr(p + 2, "*/") : NULL;
        if (opens && !end)
            return;
        if (before.length == 0 ? opens || (wordy || !in_word)
                               : !in_word || (spaced && !plain && (opens || wordy)))
            blank(span_between(p, opens ? end + 2 : span_end(line)));
        else if (spaced && (opens || (wordy && g_ascii_islower(p[5]))))
            reader_warn(reader, reader_place(reader, p), "%s; a comment starts with #",
                        opens ? "'/*' rolls the turtle" : "'//' rolls the turtle twice");
    }
}

// Leaves of a line what is not a comment. The lines of `colors` and `set` find their own.
static Span strip_comments(Reader *reader, Span line, bool *commented) {
    Span text = span_trim(line);
    Entry entry = {0};
    *commented = span_starts(text, "#") && find_keyword(span_from(text, 1), &entry) &&
                 (entry.key == KEY_DEFINE || entry.key == KEY_IGNORE || entry.key == KEY_CONSIDER);
    if (*commented)
        blank((Span){text.at, 1});
    bool keyed = find_keyword(span_trim(line), &entry);
    if (keyed && (entry.key == KEY_SET || entry.key == KEY_COLORS))
        return line;
    const char *hash = memchr(line.at, '#', line.length);
    if (hash && hash > text.at && (hash[1] == '(' || (!char_is_blank(hash[-1]) && hash[1] == 'F')))
        grammar_note(reader->grammar, reader_place(reader, hash), &reader->grammar->notes,
                     NOTE_REMARK, "'#' starts a comment here; in cpfg it widens the line");
    blank_c_comments(reader, hash ? span_between(line.at, hash) : line,
                     !keyed || entry.key == KEY_AXIOM || entry.key == KEY_PREMISE ||
                         entry.key == KEY_IGNORE || entry.key == KEY_CONSIDER);
    if (hash && *hash == '#')
        blank(span_between(hash, span_end(line)));
    return line;
}

bool lines_read(Reader *reader, Entry **entries) {
    respell(reader);
    Span rest = {reader->text.bytes, arrlenu(reader->text.bytes) - 1};
    for (Span line; span_split(&rest, '\n', &line);) {
        bool commented = false;
        size_t first = arrlenu(*entries);
        if (span_trim(strip_comments(reader, line, &commented)).length > 0 &&
            !read_line(reader, line, entries) && !commented)
            return false;
        for (size_t i = first; i < arrlenu(*entries); i++)
            (*entries)[i].commented = commented;
    }
    return check_bare_axiom(reader, *entries);
}
