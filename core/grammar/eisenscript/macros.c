#include "core/grammar/eisenscript/macros.h"

#include <string.h>

enum {
    MAX_ROUNDS = 101,
    MAX_GROWTH = 4 << 20, // of one line, in bytes
    MAX_WORK = 200000000, // bytes looked at, in all
};

static uint32_t child_of(Macros *macros, uint32_t node, char byte) {
    if (node == 0)
        return macros->first[(unsigned char)byte];
    uint32_t child = macros->nodes[node].child;
    for (; child && macros->nodes[child].byte != byte; macros->work++)
        child = macros->nodes[child].sibling;
    return child;
}

Macro *macros_find(Macros *macros, Span name) {
    uint32_t node = 0;
    for (size_t i = 0; i < name.length; i++) {
        node = child_of(macros, node, name.at[i]);
        if (!node)
            return NULL;
    }
    return node && macros->nodes[node].macro ? &macros->all[macros->nodes[node].macro - 1] : NULL;
}

static uint32_t add_child(Macros *macros, uint32_t node, char byte) {
    uint32_t added = arrcount(macros->nodes);
    uint32_t *link = node ? &macros->nodes[node].child : &macros->first[(unsigned char)byte];
    MacroNode child = {.sibling = *link, .byte = byte};
    *link = added;
    arrput(macros->nodes, child);
    return added;
}

void macros_define(Macros *macros, Span name, Span value) {
    Macro *known = macros_find(macros, name);
    if (known) {
        known->value = value;
        return;
    }
    if (!macros->nodes)
        arrput(macros->nodes, (MacroNode){0});
    uint32_t node = 0;
    for (size_t i = 0; i < name.length; i++) {
        uint32_t child = child_of(macros, node, name.at[i]);
        node = child ? child : add_child(macros, node, name.at[i]);
    }
    arrput(macros->all, ((Macro){.name = name, .value = value}));
    macros->nodes[node].macro = arrcount(macros->all);
}

// Walks a line and knows whether it is inside an expression, where only whole words count.
typedef struct {
    Span line;
    size_t at;
    bool expressions;
    int depth;
    const bool *hidden;
    const uint32_t *places;
} Walk;

static void walk_on(Walk *walk) {
    char byte = walk->line.at[walk->at++];
    if (walk->expressions)
        walk->depth += byte == '(' ? 1 : byte == ')' && walk->depth > 0 ? -1 : 0;
}

static bool may_replace(const Walk *walk, size_t length) {
    size_t end = walk->at + length;
    for (size_t i = walk->at; walk->hidden && i < end; i++)
        if (walk->hidden[walk->places[i]])
            return false;
    return walk->depth == 0 || (!char_is_word(walk->line.at[walk->at - 1]) &&
                                (end == walk->line.length || !char_is_word(walk->line.at[end])));
}

static bool comes_first(const Macros *macros, const Macro *a, const Macro *b) {
    if (macros->in_order_defined || a == b)
        return a < b;
    size_t shared = a->name.length < b->name.length ? a->name.length : b->name.length;
    int order = memcmp(a->name.at, b->name.at, shared);
    return order ? order < 0 : a->name.length < b->name.length;
}

static Macro *first_in_line(Macros *macros, Walk walk) {
    Macro *best = NULL;
    for (; walk.at < walk.line.length && macros->work <= MAX_WORK; walk_on(&walk)) {
        uint32_t node = 0;
        for (size_t end = walk.at; end < walk.line.length; end++) {
            macros->work++;
            node = child_of(macros, node, walk.line.at[end]);
            if (!node)
                break;
            uint32_t found = macros->nodes[node].macro;
            if (found && may_replace(&walk, end + 1 - walk.at) &&
                (!best || comes_first(macros, &macros->all[found - 1], best)))
                best = &macros->all[found - 1];
        }
    }
    return best;
}

// False if the line would pass `limit`. `place` becomes that of a use.
static bool replace_all(Macros *macros, const Macro *macro, Walk walk, Text *line, size_t limit,
                        uint32_t *place) {
    Text *out = &macros->spare;
    text_truncate(out, 0);
    Span name = macro->name;
    size_t copied = 0;
    while (walk.at + name.length <= walk.line.length && arrlenu(out->bytes) <= limit) {
        const char *here = walk.line.at + walk.at;
        if (walk.at >= copied && *here == *name.at && memcmp(here, name.at, name.length) == 0 &&
            may_replace(&walk, name.length)) {
            *place = line->places[walk.at];
            text_append(out, line, copied, walk.at - copied);
            text_append_span(out, macro->value, *place, 0);
            copied = walk.at + name.length;
        }
        walk_on(&walk);
    }
    text_append(out, line, copied, walk.line.length - copied);
    Text replaced = *out;
    *out = *line;
    *line = replaced;
    macros->work += 2 * arrlenu(line->bytes);
    return arrlenu(line->bytes) <= limit;
}

bool macros_expand(Macros *macros, Reader *reader, Text *line) {
    if (!macros->all || arrlenu(line->bytes) == 0)
        return true;
    size_t limit = arrlenu(line->bytes) + MAX_GROWTH;
    uint32_t place = line->places[0];
    macros->lines++;
    // Structure Synth gives up on a line after so many rounds, and parses what it has by then.
    for (int round = 0; !reader->strict || macros->in_order_defined || round < MAX_ROUNDS;
         round++) {
        Walk walk = {.line = text_span(line),
                     .expressions = !reader->strict,
                     .hidden = macros->hidden,
                     .places = line->places};
        Macro *macro = first_in_line(macros, walk);
        if (macros->work > MAX_WORK)
            return grammar_error(reader->grammar, place, reader->err,
                                 "macro expansion is past the limit of %d steps", MAX_WORK);
        if (!macro)
            return true;
        macro->rounds = macro->line == macros->lines ? macro->rounds + 1 : 1;
        macro->line = macros->lines;
        bool fits = replace_all(macros, macro, walk, line, limit, &place);
        if (macro->rounds > (fits ? MAX_ROUNDS : 1))
            return grammar_error(reader->grammar, place, reader->err,
                                 "the macro '%.*s' expands to itself", SPAN_QUOTED(macro->name));
        if (!fits)
            return grammar_error(reader->grammar, place, reader->err,
                                 "macro expansion is past the limit of %d bytes for a line",
                                 MAX_GROWTH);
    }
    return true;
}

void macros_finish(Macros *macros) {
    arrfree(macros->all);
    arrfree(macros->nodes);
    text_finish(&macros->spare);
}
