#include "core/grammar/names.h"

#include <limits.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

static const char *const PLAIN[] = {"box",  "grid",     "sphere",   "dot",   "line",
                                    "mesh", "cylinder", "template", "point", NULL};
static const Primitive PLAIN_KINDS[] = {PRIMITIVE_BOX,     PRIMITIVE_GRID,     PRIMITIVE_SPHERE,
                                        PRIMITIVE_DOT,     PRIMITIVE_LINE,     PRIMITIVE_MESH,
                                        PRIMITIVE_UNDRAWN, PRIMITIVE_TEMPLATE, PRIMITIVE_DOT};

// Structure Synth ignores the case of accented letters too. Bytes that are not UTF-8 stay.
static void lower(Names *names, Span name) {
    if (!names->utf8)
        names->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(names->utf8);
    arrsetlen(names->lowered, 0);
    for (size_t taken = 0; name.length > 0; name = span_from(name, taken)) {
        wchar_t letter = 0;
        char bytes[MB_LEN_MAX] = {*name.at};
        size_t count = 1;
        taken = mbrtowc(&letter, name.at, name.length, &(mbstate_t){0});
        if (taken == 0 || taken > name.length)
            taken = 1;
        else
            count = wcrtomb(bytes, (wchar_t)towlower((wint_t)letter), &(mbstate_t){0});
        memcpy(arraddnptr(names->lowered, count), bytes, count);
    }
    arrput(names->lowered, '\0');
    uselocale(before);
}

uint32_t names_find(Names *names, Reader *reader, Span name) {
    lower(names, name);
    if (!names->rules)
        sh_new_arena(names->rules);
    ptrdiff_t known = shgeti(names->rules, names->lowered);
    if (known >= 0)
        return names->rules[known].value;
    uint32_t index = (uint32_t)arrlenu(reader->grammar->rules);
    Rule rule = {.name = reader_add_text(reader, name)};
    arrput(reader->grammar->rules, rule);
    arrput(names->first_use, name);
    shput(names->rules, names->lowered, index);
    return index;
}

// `point` is Thicket's word, so a file may take it for a rule.
bool names_is_primitive(Span name) {
    return span_find(name, PLAIN) >= 0 && !span_is(name, "point");
}

static bool read_triangle(Reader *reader, Span name, Rule *rule) {
    Span rest = span_from((Span){name.at, name.length - 1}, strlen("triangle["));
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
    Nearest nearest = {.word = name};
    for (uint32_t i = 1; i < arrlenu(grammar->rules); i++)
        if (grammar->rules[i].definition_count > 0)
            nearest_offer(&nearest, grammar_rule_name(grammar, i));
    nearest_offer_all(&nearest, PLAIN);
    nearest_offer_all(&nearest, (const char *const[]){"rule", "set", NULL});
    return reader_error(reader, name.at, "no rule is named '%.*s'%s", SPAN_QUOTED(name),
                        nearest.hint);
}

static bool make_primitive(Reader *reader, Span name, Rule *rule) {
    if (span_starts(name, "triangle") && (name.length == 8 || name.at[8] == '['))
        return name.length > 8 ? read_triangle(reader, name, rule)
                               : reader_error(reader, name.at,
                                              "a triangle is written triangle[x,y,z;x,y,z;x,y,z]");
    const char *tag = memmem(name.at, name.length, "::", 2);
    Span base = {name.at, tag ? (size_t)(tag - name.at) : name.length};
    int found = span_find(base, PLAIN);
    if (found >= 0) {
        rule->primitive = PLAIN_KINDS[found];
        if (rule->primitive == PRIMITIVE_UNDRAWN)
            reader_warn(reader, reader_place(reader, name.at),
                        "as in Structure Synth, 'cylinder' draws nothing");
        return true;
    }
    if (!tag)
        return report_undefined(reader, name);
    Nearest nearest = {.word = base};
    nearest_offer_all(&nearest, PLAIN);
    return reader_error(reader, name.at, "'%.*s' is not a primitive, so it cannot have a ::tag%s",
                        SPAN_QUOTED(base), nearest.hint);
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

bool names_resolve(const Names *names, Reader *reader) {
    Grammar *grammar = reader->grammar;
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++)
        grammar->rules[grammar->definitions[i].rule].definition_count++;
    for (size_t i = 0; i < arrlenu(names->first_use); i++) {
        Rule *rule = &grammar->rules[i + 1];
        if (rule->definition_count > 0)
            grammar->written_rules++;
        else if (!make_primitive(reader, names->first_use[i], rule))
            return false;
    }
    sort_definitions(grammar);
    return true;
}

void names_finish(Names *names) {
    shfree(names->rules);
    arrfree(names->first_use);
    arrfree(names->lowered);
    if (names->utf8)
        freelocale(names->utf8);
}
