#include "core/grammar/eisenscript/symbols.h"

#include <glib.h>
#include <string.h>

#include "core/grammar/materials/tags.h"

static void offer_primitives(Suggestion *suggestion) {
    for (Primitive kind = 0; kind < PRIMITIVE_KINDS; kind++)
        if (PRIMITIVES[kind].keyword)
            suggestion_offer(suggestion, PRIMITIVES[kind].name);
}

uint32_t symbols_find(Symbols *symbols, Reader *reader, Span name) {
    g_autofree char *key = span_lowered(name);
    if (!symbols->rules)
        sh_new_arena(symbols->rules);
    ptrdiff_t known = shgeti(symbols->rules, key);
    if (known >= 0)
        return symbols->rules[known].value;
    uint32_t index = arrcount(reader->grammar->rules);
    Rule rule = {.name = reader_add_text(reader, name)};
    arrput(reader->grammar->rules, rule);
    arrput(symbols->first_use, name);
    shput(symbols->rules, key, index);
    return index;
}

static Primitive find_primitive(Span name) {
    for (Primitive kind = 0; kind < PRIMITIVE_KINDS; kind++)
        if (PRIMITIVES[kind].keyword && span_is(name, PRIMITIVES[kind].name))
            return kind;
    return PRIMITIVE_NONE;
}

bool symbols_is_primitive(Span name) {
    return PRIMITIVES[find_primitive(name)].keyword == RESERVED_WORD;
}

static bool read_triangle(Reader *reader, Span name, Rule *rule) {
    Span rest = {name.at, name.length - 1};
    span_split(&rest, '[', &(Span){0});
    for (int i = 0; i < 3; i++) {
        Span corner;
        bool shaped = span_split(&rest, ';', &corner) == (i < 2);
        double xyz[3];
        for (int k = 0; k < 3; k++) {
            Span number;
            if (span_split(&corner, ',', &number) != (k < 2) || !shaped)
                return reader_error(reader, name.at,
                                    "a triangle is written triangle[x,y,z;x,y,z;x,y,z]");
            if (!operand_read_constant(reader, span_trim(number), &xyz[k]))
                return false;
        }
        rule->corners[i] = (Vec3){xyz[0], xyz[1], xyz[2]};
    }
    rule->primitive = PRIMITIVE_TRIANGLE;
    return true;
}

static bool report_undefined(Reader *reader, Span name) {
    const Grammar *grammar = reader->grammar;
    if (span_is(name, "import"))
        return reader_error(
            reader, name.at,
            "an import is written import \"FILE\" as NAME, on one line and with plain quotes");
    Suggestion suggestion = {.word = name};
    for (uint32_t i = 1; i < arrlenu(grammar->rules); i++)
        if (grammar->rules[i].definition_count > 0 ||
            grammar->rules[i].primitive == PRIMITIVE_PIECE)
            suggestion_offer(&suggestion, grammar_rule_name(grammar, i));
    offer_primitives(&suggestion);
    suggestion_offer_all(&suggestion, (const char *const[]){"rule", "set", NULL});
    return reader_error(reader, name.at, "no rule is named '%.*s'%s", SPAN_QUOTED(name),
                        suggestion.hint);
}

// What stands before any tag.
static Span base_of(Span name) {
    const char *mark = memmem(name.at, name.length, "::", 2);
    return (Span){name.at, mark ? (size_t)(mark - name.at) : name.length};
}

static bool make_primitive(Reader *reader, Span name, Rule *rule) {
    Span base = base_of(name);
    if (span_starts(base, "triangle") && (base.length == 8 || base.at[8] == '['))
        return read_triangle(reader, base, rule);
    rule->primitive = span_is(base, "point") ? PRIMITIVE_DOT : find_primitive(base);
    if (rule->primitive == PRIMITIVE_IGNORED)
        reader_warn(reader, reader_place(reader, name.at),
                    "as in Structure Synth, 'cylinder' draws nothing; 'tube' draws one");
    rule->taper = rule->primitive == PRIMITIVE_CONE ? 1 : 0;
    if (rule->primitive != PRIMITIVE_NONE)
        return true;
    if (base.length == name.length)
        return report_undefined(reader, name);
    Suggestion suggestion = {.word = base};
    offer_primitives(&suggestion);
    return reader_error(reader, name.at, "'%.*s' is not a primitive, so it cannot have a ::tag%s",
                        SPAN_QUOTED(base), suggestion.hint);
}

static bool give_materials(const Symbols *symbols, Reader *reader) {
    Grammar *grammar = reader->grammar;
    const Definition *top = &grammar->definitions[GRAMMAR_START];
    Vec3 phong = tags_settle(reader, top->first_set, top->set_count);
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(symbols->first_use); i++) {
        Rule *rule = &grammar->rules[i + 1];
        Span name = symbols->first_use[i];
        size_t base = base_of(name).length;
        if (PRIMITIVES[rule->primitive].drawn && base < name.length)
            ok = tag_find_material(reader, span_from(name, base + 2), phong,
                                   reader_place(reader, name.at), &rule->material);
    }
    return ok;
}

static void sort_definitions(Grammar *grammar) {
    uint32_t next = 0;
    for (size_t i = 0; i < arrlenu(grammar->rules); i++) {
        Rule *rule = &grammar->rules[i];
        next += rule->definition_count;
        rule->first_definition = next;
    }
    Definition *sorted = NULL;
    arrsetlen(sorted, next);
    for (size_t i = next; i-- > 0;) {
        const Definition *definition = &grammar->definitions[i];
        sorted[--grammar->rules[definition->rule].first_definition] = *definition;
    }
    arrfree(grammar->definitions);
    grammar->definitions = sorted;
}

bool symbols_resolve(const Symbols *symbols, Reader *reader) {
    Grammar *grammar = reader->grammar;
    for (size_t i = 0; i < arrlenu(symbols->first_use); i++) {
        Rule *rule = &grammar->rules[i + 1];
        if (rule->definition_count > 0)
            grammar->written_rules++;
        else if (rule->primitive != PRIMITIVE_PIECE &&
                 !make_primitive(reader, symbols->first_use[i], rule))
            return false;
    }
    if (!give_materials(symbols, reader))
        return false;
    sort_definitions(grammar);
    return true;
}

void symbols_finish(Symbols *symbols) {
    shfree(symbols->rules);
    arrfree(symbols->first_use);
}
