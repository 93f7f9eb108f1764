#include "core/grammar/cpfg/c_macros.h"

#include <string.h>

enum { MOST_DEPTH = 200, MOST_WORK = 4 * SOURCE_MAX_BYTES, WORK_OF_A_USE = 32 };

typedef struct {
    char **parameters;
    char *body;
    bool fixed, named, running;
} Macro;

static void macro_destroy(void *data) {
    Macro *macro = data;
    g_strfreev(macro->parameters);
    g_free(macro->body);
    g_free(macro);
}

CMacros c_macros_create(Reader *reader) {
    return (CMacros){reader, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, macro_destroy),
                     0};
}

void c_macros_finish(CMacros *macros) {
    g_clear_pointer(&macros->by_name, g_hash_table_unref);
}

static Macro *find(const CMacros *macros, Span name) {
    g_autofree char *key = g_strndup(name.at, name.length);
    return g_hash_table_lookup(macros->by_name, key);
}

static Macro *mention(const CMacros *macros, Span name) {
    Macro *macro = find(macros, name);
    if (macro)
        macro->named = true;
    return macro;
}

void c_macros_define(CMacros *macros, Span name, char **parameters, Span body, bool fixed) {
    const Macro *old = fixed ? NULL : mention(macros, name);
    Macro *macro = g_new(Macro, 1);
    *macro = (Macro){parameters, g_strndup(body.at, body.length), .fixed = fixed};
    if (old && old->fixed)
        macro_destroy(macro);
    else
        g_hash_table_insert(macros->by_name, g_strndup(name.at, name.length), macro);
}

void c_macros_undefine(CMacros *macros, Span name) {
    const Macro *macro = mention(macros, name);
    g_autofree char *key = g_strndup(name.at, name.length);
    if (macro && !macro->fixed)
        g_hash_table_remove(macros->by_name, key);
}

bool c_macros_has(CMacros *macros, Span name) {
    return mention(macros, name) != NULL;
}

bool c_macros_was_named(CMacros *macros, Span name) {
    const Macro *macro = find(macros, name);
    return macro && macro->named;
}

size_t c_macros_token_length(Span text) {
    const char *at = text.at;
    size_t length = 1;
    if (*at == '"') {
        while (length < text.length && at[length] != '"' && at[length] != '\n')
            length++;
        return length < text.length && at[length] == '"' ? length + 1 : 1;
    }
    bool number = char_is_digit(*at);
    while (char_is_word(*at) && length < text.length &&
           (char_is_word(at[length]) || (number && at[length] == '.')))
        length++;
    return length;
}

typedef struct {
    CMacros *macros;
    int depth;
} Expansion;

static bool expand(Expansion *expansion, const Text *text, size_t start, size_t end, Text *out);

#define fail_at(expansion, place, ...)                                                             \
    grammar_error((expansion)->macros->reader->grammar, place, (expansion)->macros->reader->err,   \
                  __VA_ARGS__)

// `*at` is the opening parenthesis, and moves past the closing one.
static bool read_arguments(Expansion *expansion, const Text *text, size_t *at, size_t end,
                           Text **arguments) {
    size_t open = *at, start = open + 1;
    for (int depth = 0; *at < end;) {
        char c = text->bytes[*at];
        depth += (c == '(') - (c == ')');
        if (depth == 0 || (depth == 1 && c == ',')) {
            arrput(*arguments, (Text){0});
            if (!expand(expansion, text, start, *at, &arrlast(*arguments)))
                return false;
            start = *at + 1;
        }
        *at += c_macros_token_length((Span){text->bytes + *at, end - *at});
        if (depth == 0)
            return true;
    }
    return fail_at(expansion, text->places[open], "the macro's arguments have no closing ')'");
}

static bool substitute(Expansion *expansion, const Macro *macro, const Text *arguments,
                       uint32_t place, Text *out) {
    for (Span rest = span_of(macro->body); rest.length > 0;) {
        Span token = {rest.at, c_macros_token_length(rest)};
        const Text *argument = NULL;
        for (size_t i = 0; arguments && macro->parameters[i]; i++, expansion->macros->work++)
            argument = span_equal(token, span_of(macro->parameters[i])) ? &arguments[i] : argument;
        expansion->macros->work += argument ? arrlenu(argument->bytes) : token.length;
        if (expansion->macros->work > MOST_WORK)
            return fail_at(expansion, place, "macro expansion is past the limit of %d bytes",
                           MOST_WORK);
        if (argument)
            text_append(out, argument, 0, arrlenu(argument->bytes));
        else
            text_append_span(out, token, place, 0);
        rest = span_from(rest, token.length);
    }
    return true;
}

// `*at` is just past the macro's name.
static bool use(Expansion *expansion, Macro *macro, Span name, const Text *text, size_t *at,
                size_t end, Text *out) {
    uint32_t place = text->places[name.at - text->bytes];
    AUTO_ARRAY Text *arguments = NULL;
    Text body = {0};
    expansion->macros->work += WORK_OF_A_USE;
    bool ok =
        ++expansion->depth <= MOST_DEPTH ||
        fail_at(expansion, place, "past the limit of %d macros within each other", MOST_DEPTH);
    ok = ok && (!macro->parameters || read_arguments(expansion, text, at, end, &arguments));
    unsigned wanted = macro->parameters ? g_strv_length(macro->parameters) : 0;
    if (ok && macro->parameters && arrlenu(arguments) != MAX(wanted, 1))
        ok = fail_at(expansion, place, "the macro '%.*s' takes %u arguments, not %zu",
                     SPAN_QUOTED(name), wanted, arrlenu(arguments));
    macro->running = true;
    ok = ok && substitute(expansion, macro, arguments, place, &body) &&
         expand(expansion, &body, 0, arrlenu(body.bytes), out);
    macro->running = false;
    expansion->depth--;
    text_finish(&body);
    for (size_t i = 0; i < arrlenu(arguments); i++)
        text_finish(&arguments[i]);
    return ok;
}

static bool expand(Expansion *expansion, const Text *text, size_t start, size_t end, Text *out) {
    expansion->macros->work += end - start;
    for (size_t at = start; at < end;) {
        Span token = {text->bytes + at, c_macros_token_length((Span){text->bytes + at, end - at})};
        Macro *macro = char_is_word(*token.at) ? mention(expansion->macros, token) : NULL;
        size_t next = at + token.length;
        // Another name for a macro takes that one's arguments.
        if (macro && !macro->parameters && next < end && text->bytes[next] == '(') {
            Macro *named = mention(expansion->macros, span_of(macro->body));
            macro = named && named->parameters ? named : macro;
        }
        while (macro && macro->parameters && next < end && char_is_blank(text->bytes[next]))
            next++;
        if (!macro || macro->running ||
            (macro->parameters && (next == end || text->bytes[next] != '('))) {
            text_append(out, text, at, token.length);
            at += token.length;
        } else if (use(expansion, macro, token, text, &next, end, out)) {
            at = next;
        } else {
            return false;
        }
    }
    return true;
}

bool c_macros_expand(CMacros *macros, const Text *text, size_t start, size_t end, Text *out) {
    return expand(&(Expansion){macros, 0}, text, start, end, out);
}
