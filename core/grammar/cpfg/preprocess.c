#include "core/grammar/cpfg/preprocess.h"

#include <string.h>

#include "core/grammar/cpfg/files.h"
#include "core/grammar/lsystem/syntax.h"

enum { MOST_INCLUDE_DEPTH = 32 };

typedef enum {
    DEFINE,
    UNDEF,
    INCLUDE,
    ERROR,
    PRAGMA,
    LINE,
    IF,
    IFDEF,
    IFNDEF,
    ELIF,
    ELSE,
    ENDIF
} Directive;
static const char *const DIRECTIVES[] = {"define", "undef", "include", "error",  "pragma",
                                         "line",   "if",    "ifdef",   "ifndef", "elif",
                                         "else",   "endif", NULL};

typedef struct {
    bool active, done; // this branch is taken; no later one may be
    uint32_t place;
} Conditional;

typedef struct {
    CMacros *macros;
    const char *path;
    int depth;
    Text *out;
    Conditional *conditionals; // an stb_ds array
} File;

// How much of the text joins its line to the next. Some models write the backslash twice.
static size_t splice_length(Span text, bool in_directive) {
    size_t length = in_directive && span_starts(text, "\\\\") ? 2 : span_starts(text, "\\");
    while (in_directive && length && length < text.length && strchr(" \t", text.at[length]))
        length++;
    return length && length < text.length && text.at[length] == '\n' ? length + 1 : 0;
}

// Joins lines, and turns comments into blanks.
static bool clean(Reader *reader, const Text *raw, Text *out) {
    Span all = text_span(raw);
    bool in_directive = false, line_is_blank = true;
    for (size_t at = 0; at < all.length;) {
        Span rest = span_from(all, at);
        size_t length = splice_length(rest, in_directive);
        if (length == 0 && span_starts(rest, "//")) {
            Span comment;
            (void)span_split(&rest, '\n', &comment);
            length = comment.length;
            if (!line_is_blank && !in_directive && !char_is_blank(comment.at[-1]) && length > 2 &&
                strchr("F[]+-&^(", comment.at[2]))
                reader_warn(reader, raw->places[at], "'//' starts a comment; two rolls are '/ /'");
        } else if (length == 0 && span_starts(rest, "/*")) {
            const char *end = memmem(rest.at + 2, rest.length - 2, "*/", 2);
            if (!end)
                return grammar_error(reader->grammar, raw->places[at], reader->err,
                                     "this comment has no end");
            length = (size_t)(end + 2 - rest.at);
            bool breaks = !in_directive && memchr(rest.at, '\n', length);
            text_append_span(out, span_of(breaks ? "\n " : " "), raw->places[at], 0);
            line_is_blank |= breaks;
        } else if (length == 0) {
            length = c_macros_token_length(rest);
            text_append(out, raw, at, length);
            in_directive = *rest.at != '\n' && (in_directive || (line_is_blank && *rest.at == '#'));
            line_is_blank = *rest.at == '\n' || (line_is_blank && char_is_blank(*rest.at));
        }
        at += length;
    }
    return true;
}

static bool define(File *file, Span rest) {
    Reader *reader = file->macros->reader;
    Span name = syntax_take_name(&rest);
    if (name.length == 0)
        return reader_error(reader, name.at, "expected the name of a macro");
    g_autoptr(GStrvBuilder) parameters = span_starts(rest, "(") ? g_strv_builder_new() : NULL;
    if (parameters && syntax_take(&rest, '(') && !syntax_take(&rest, ')')) {
        do {
            Span parameter = syntax_take_name(&rest);
            if (parameter.length == 0)
                return reader_error(reader, parameter.at, "expected the name of a parameter");
            g_autofree char *copy = g_strndup(parameter.at, parameter.length);
            g_strv_builder_add(parameters, copy);
        } while (syntax_take(&rest, ','));
        if (!syntax_take(&rest, ')'))
            return reader_error(reader, rest.at, "expected ',' or ')'");
    }
    c_macros_define(file->macros, name, parameters ? g_strv_builder_end(parameters) : NULL,
                    span_trim(rest), false);
    return true;
}

// Of `defined NAME` or `defined(NAME)`, from the name on. Leaves `rest` after it.
static bool take_defined(CMacros *macros, Span *rest) {
    bool enclosed = syntax_take(rest, '(');
    bool defined = c_macros_has(macros, syntax_take_name(rest));
    if (enclosed)
        (void)syntax_take(rest, ')');
    return defined;
}

// A name that is left when the macros are expanded is 0.
static bool evaluate(File *file, Span rest, bool *truth) {
    Reader *reader = file->macros->reader;
    Text answered = {0}, expanded = {0}, numeric = {0};
    text_append_span(&answered, span_of(" "), reader_place(reader, rest.at), 0);
    while (rest.length > 0) {
        Span token = {rest.at, c_macros_token_length(rest)};
        uint32_t place = reader_place(reader, token.at);
        rest = span_from(rest, token.length);
        if (span_equal(token, span_of("defined")))
            token = span_of(take_defined(file->macros, &rest) ? "1" : "0");
        text_append_span(&answered, token, place, 0);
    }
    bool ok = c_macros_expand(file->macros, &answered, 0, arrlenu(answered.bytes), &expanded);
    for (Span all = rest = text_span(&expanded); rest.length > 0;) {
        Span token = {rest.at, c_macros_token_length(rest)};
        bool name = char_is_word(*token.at) && !char_is_digit(*token.at);
        text_append_span(&numeric, name ? span_of("0") : token, expanded.places[rest.at - all.at],
                         0);
        rest = span_from(rest, token.length);
    }
    Text outer = files_enter(reader, numeric, &rest);
    LSystem scratch = {.notation = NOTATION_CPFG};
    g_auto(Syntax) syntax = syntax_create(reader, &scratch);
    double value = 0;
    ok = ok && syntax_read_constant(&syntax, rest, &value);
    *truth = value != 0;
    lsystem_finish(&scratch);
    files_leave(reader, outer);
    text_finish(&answered);
    text_finish(&expanded);
    return ok;
}

static bool is_active(const File *file) {
    return arrlen(file->conditionals) == 0 || arrlast(file->conditionals).active;
}

static bool branch(File *file, Directive directive, Span word, Span rest) {
    Reader *reader = file->macros->reader;
    if (directive < ELIF) {
        Conditional opened = {false, !is_active(file), reader_place(reader, word.at)};
        arrput(file->conditionals, opened);
    } else if (arrlen(file->conditionals) == 0) {
        return reader_error(reader, word.at, "this #%.*s has no #if", SPAN_QUOTED(word));
    }
    if (directive == ENDIF) {
        (void)arrpop(file->conditionals);
        return true;
    }
    Conditional *conditional = &arrlast(file->conditionals);
    bool truth = !conditional->done;
    if (truth && (directive == IFDEF || directive == IFNDEF))
        truth = take_defined(file->macros, &rest) == (directive == IFDEF);
    else if (truth && directive != ELSE && !evaluate(file, rest, &truth))
        return false;
    conditional->active = truth;
    conditional->done |= truth;
    return true;
}

static bool process(File *file, Text *raw);

static bool include(File *file, Span rest) {
    Reader *reader = file->macros->reader;
    Span name;
    bool quoted = syntax_take(&rest, '"');
    if (!(quoted || syntax_take(&rest, '<')) || !span_split(&rest, quoted ? '"' : '>', &name))
        return reader_error(reader, rest.at, "expected the name of a file in quotes");
    g_autofree char *path = reader_path_beside(file->path, name);
    // Under an #ifndef a file may include itself, and still come to an end.
    if (file->depth == MOST_INCLUDE_DEPTH)
        return reader_error(reader, name.at,
                            "'%.*s' includes itself, or is past the limit of %d includes within "
                            "each other",
                            SPAN_QUOTED(name), MOST_INCLUDE_DEPTH);
    Text raw = {0};
    return files_read_text(reader, path, "an included file", reader_place(reader, name.at), &raw) &&
           process(&(File){file->macros, path, file->depth + 1, file->out, NULL}, &raw);
}

static bool obey(File *file, int directive, Span word, Span rest) {
    Reader *reader = file->macros->reader;
    if (directive >= IF)
        return branch(file, (Directive)directive, word, rest);
    if (!is_active(file))
        return true;
    if (directive < 0)
        return reader_unknown(reader, word, "directive", DIRECTIVES);
    if (directive == UNDEF)
        c_macros_undefine(file->macros, syntax_take_name(&rest));
    return directive == DEFINE    ? define(file, rest)
           : directive == INCLUDE ? include(file, rest)
           : directive == ERROR
               ? reader_error(reader, word.at, "%.*s", SPAN_QUOTED(span_trim(rest)))
               : true;
}

// Unless a word follows it, a # at the start of a line is the symbol that sets the width.
static bool process_lines(File *file, Span all) {
    Reader *reader = file->macros->reader;
    size_t waiting = 0;
    for (Span lines = all, line; lines.length > 0;) {
        (void)span_split(&lines, '\n', &line);
        Span rest = line;
        Span word = syntax_take(&rest, '#') ? syntax_take_name(&rest) : (Span){line.at, 0};
        int directive = span_find(word, DIRECTIVES);
        bool is_directive = directive >= 0 ||
                            (word.length > 2 && strspn(word.at, "abcdefghijklmnopqrstuvwxyz") >= 3);
        if (!is_directive && lines.length > 0)
            continue;
        size_t end = (size_t)((is_directive ? line.at : lines.at) - all.at);
        if ((is_active(file) &&
             !c_macros_expand(file->macros, &reader->text, waiting, end, file->out)) ||
            (is_directive && !obey(file, directive, word, rest)))
            return false;
        waiting = (size_t)(lines.at - all.at);
    }
    return arrlen(file->conditionals) == 0 ||
           grammar_error(reader->grammar, arrlast(file->conditionals).place, reader->err,
                         "this #if has no #endif");
}

static bool process(File *file, Text *raw) {
    Reader *reader = file->macros->reader;
    Text cleaned = {0};
    bool ok = clean(reader, raw, &cleaned);
    text_append(&cleaned, raw, arrlenu(raw->bytes) - 1, 1);
    text_finish(raw);
    Span all;
    Text outer = files_enter(reader, cleaned, &all);
    ok = ok && process_lines(file, all);
    files_leave(reader, outer);
    arrfree(file->conditionals);
    return ok;
}

bool cpfg_preprocess(CMacros *macros, const char *path, Text *raw, Text *out) {
    return process(&(File){macros, path, .out = out}, raw);
}
