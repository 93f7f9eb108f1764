#include "core/grammar/eisenscript/parser.h"

#include "core/grammar/eisenscript/brace.h"
#include "core/grammar/eisenscript/include.h"
#include "core/grammar/eisenscript/preprocess.h"
#include "core/grammar/eisenscript/symbols.h"
#include "core/grammar/set.h"

// Statements wait here until their body ends, since rules may interrupt the top level.
typedef struct {
    Statement *calls;
    SetStatement *sets;
    uint64_t product;
} Body;

typedef struct {
    Lexer lexer;
    Symbols symbols;
    Body top, inner;
    uint32_t statements;
    Span names_before[2]; // bare calls just read, the latest first
} Parser;

static const char *const MODIFIERS[] = {"weight", "w", "maxdepth", "md", NULL};

static bool at_name(const Lexer *lexer) {
    static const char *const RESERVED[] = {"", "{", "}", "*", ">", "rule", "set", "v", NULL};
    return !lexer_at_number(lexer) && !brace_is_operator(lexer->word) &&
           span_find(lexer->word, RESERVED) < 0 && span_find(lexer->word, MODIFIERS) < 0;
}

static bool read_name(Parser *parser, uint32_t *rule) {
    Lexer *lexer = &parser->lexer;
    if (at_name(lexer)) {
        *rule = symbols_find(&parser->symbols, lexer->reader, lexer->word);
        return lexer_next(lexer);
    }
    if (char_is_word(*lexer->word.at) && !lexer_at_number(lexer))
        return reader_error(lexer->reader, lexer->word.at,
                            "expected a rule's name, but '%.*s' is a reserved word",
                            SPAN_QUOTED(lexer->word));
    return lexer_expected(lexer, "a rule's name");
}

static bool past_product(const Parser *parser, uint32_t place) {
    const Reader *reader = parser->lexer.reader;
    return grammar_error(reader->grammar, place, reader->err,
                         "the loops make too many calls: the limit is %u for one loop and 10^18 "
                         "for one rule",
                         INT32_MAX);
}

static bool read_loop(Parser *parser, Statement *call) {
    Lexer *lexer = &parser->lexer;
    double count = 0;
    if (call->loop_count == GRAMMAR_MAX_LOOPS)
        return reader_error(lexer->reader, lexer->word.at,
                            "the call is past the limit of %d nested loops", GRAMMAR_MAX_LOOPS);
    if (!operand_read_whole(lexer->reader, lexer->word, &count) || !lexer_next(lexer))
        return false;
    if (!lexer_at(lexer, "*"))
        return lexer_expected(lexer, "'*' after a loop's count");
    count = fmax(count, 1);
    if (count > INT32_MAX || call->product > GRAMMAR_MAX_PRODUCT / (uint64_t)count)
        return past_product(parser, call->place);
    parser->statements += call->loop_count++ > 0;
    call->product *= (uint64_t)count;
    return lexer_next(lexer) && brace_read(lexer, (uint32_t)count);
}

static bool read_loops(Parser *parser, Statement *call) {
    Lexer *lexer = &parser->lexer;
    if (lexer_at(lexer, "{")) {
        call->loop_count = 1;
        if (!brace_read(lexer, 1))
            return false;
    } else {
        while (lexer_at_number(lexer))
            if (!read_loop(parser, call))
                return false;
    }
    if (lexer_at(lexer, "{") || lexer_at_number(lexer))
        return reader_error(lexer->reader, lexer->word.at,
                            "expected a rule's name; in a chain of braces, each needs a count: "
                            "1 * { ... }");
    return true;
}

static bool read_call(Parser *parser, Body *body) {
    Reader *reader = parser->lexer.reader;
    Statement call = {.first_loop = arrcount(reader->grammar->loops),
                      .product = 1,
                      .first_ordinal = body->product,
                      .place = reader_place(reader, parser->lexer.word.at)};
    if (!read_loops(parser, &call) || !read_name(parser, &call.rule))
        return false;
    for (uint32_t i = 0; i < call.loop_count; i++) {
        const Loop *loop = &reader->grammar->loops[call.first_loop + i];
        call.uses |= loop->matrix_uses | loop->color_uses;
    }
    arrput(body->calls, call);
    body->product += call.product;
    return body->product <= GRAMMAR_MAX_PRODUCT || past_product(parser, call.place);
}

static bool read_set(Parser *parser, Body *body) {
    Lexer *lexer = &parser->lexer;
    if (!lexer_next(lexer))
        return false;
    Span key = lexer->word;
    if (!lexer_next(lexer))
        return false;
    if (lexer->word.length == 0)
        return lexer_expected(lexer, "a key and a value after 'set'");
    SetStatement set;
    if (!set_read(lexer->reader, key, lexer->word, &set))
        return false;
    set.before_statement = arrcount(body->calls);
    arrput(body->sets, set);
    return lexer_next(lexer);
}

// A misspelt `rule` or `set` reads as one or two bare calls, and the syntax breaks only after them.
static void blame_keyword(Parser *parser, Span word) {
    Reader *reader = parser->lexer.reader;
    if (!word.at || symbols_is_primitive(word))
        return;
    Suggestion suggestion = {.word = word};
    suggestion_offer_all(&suggestion, (const char *const[]){"rule", "set", NULL});
    uint32_t rule = symbols_find(&parser->symbols, reader, word);
    for (size_t i = 0; i < arrlenu(reader->grammar->definitions); i++)
        if (reader->grammar->definitions[i].rule == rule)
            return;
    if (suggestion.name && (suggestion.distance == 1 || word.length > 3))
        reader_error(reader, word.at, "unknown keyword '%.*s'%s", SPAN_QUOTED(word),
                     suggestion.hint);
}

static bool read_statement(Parser *parser, Body *body) {
    Lexer *lexer = &parser->lexer;
    if (++parser->statements > MAX_STATEMENTS)
        return reader_error(lexer->reader, lexer->word.at,
                            "the file is past the limit of %d statements and loops",
                            MAX_STATEMENTS);
    Span bare = at_name(lexer) ? lexer->word : (Span){0};
    if (!(lexer_at(lexer, "set") ? read_set(parser, body) : read_call(parser, body))) {
        blame_keyword(parser, parser->names_before[0]);
        blame_keyword(parser, parser->names_before[1]);
        return false;
    }
    parser->names_before[1] = bare.at ? parser->names_before[0] : bare;
    parser->names_before[0] = bare;
    return true;
}

static bool read_weight(Lexer *lexer, Definition *definition) {
    if (!operand_read_constant(lexer->reader, lexer->word, &definition->weight))
        return false;
    if (definition->weight > 1e30)
        return reader_error(lexer->reader, lexer->word.at, "the limit for a weight is 1e30");
    if (definition->weight < 0)
        reader_warn(lexer->reader, reader_place(lexer->reader, lexer->word.at),
                    "a negative weight counts as 0");
    definition->weight = fmax(definition->weight, 0);
    return lexer_next(lexer);
}

static bool read_depth(Parser *parser, Definition *definition) {
    Lexer *lexer = &parser->lexer;
    double depth = DEPTH_UNLIMITED;
    if (!lexer_at(lexer, "unlimited")) {
        if (!lexer_at_number(lexer))
            return char_is_word(*lexer->word.at)
                       ? reader_unknown(lexer->reader, lexer->word, "depth",
                                        (const char *const[]){"unlimited", NULL})
                       : lexer_expected(lexer, "a depth");
        if (!operand_read_whole(lexer->reader, lexer->word, &depth))
            return false;
        if (depth > INT32_MAX)
            return reader_error(lexer->reader, lexer->word.at,
                                "the limit for a depth is %d; or write 'unlimited'", INT32_MAX);
    }
    // Structure Synth takes -1 for no depth at all.
    definition->max_depth = depth == -1 ? 0 : (uint32_t)fmax(depth, 1);
    definition->stays_retired = depth < 1 && depth != -1;
    if (!lexer_next(lexer))
        return false;
    return !lexer_at(lexer, ">") ||
           (lexer_next(lexer) && read_name(parser, &definition->successor));
}

static bool read_modifiers(Parser *parser, Definition *definition) {
    Lexer *lexer = &parser->lexer;
    while (!lexer_at(lexer, "{")) {
        int modifier = span_find(lexer->word, MODIFIERS);
        if (modifier < 0)
            return at_name(lexer)
                       ? reader_unknown(lexer->reader, lexer->word, "modifier", MODIFIERS)
                       : lexer_expected(lexer, "'w', 'md' or '{'");
        if (!lexer_next(lexer) ||
            !(modifier < 2 ? read_weight(lexer, definition) : read_depth(parser, definition)))
            return false;
    }
    return lexer_next(lexer);
}

// Moves the statements into the grammar, which then owns the sets.
static void close_body(Grammar *grammar, Body *body, Definition *definition) {
    definition->first_statement = arrcount(grammar->statements);
    definition->statement_count = arrcount(body->calls);
    definition->first_set = arrcount(grammar->sets);
    definition->set_count = arrcount(body->sets);
    definition->product = body->product;
    for (uint32_t i = 0; i < definition->statement_count; i++)
        arrput(grammar->statements, body->calls[i]);
    for (uint32_t i = 0; i < definition->set_count; i++)
        arrput(grammar->sets, body->sets[i]);
    arrfree(body->calls);
    arrfree(body->sets);
    body->product = 0;
}

static bool read_body(Parser *parser, Span name) {
    Lexer *lexer = &parser->lexer;
    while (!lexer_at(lexer, "}")) {
        if (lexer->word.length == 0 || lexer_at(lexer, "rule"))
            return reader_error(lexer->reader, lexer->word.at,
                                "expected '}' to close the rule '%.*s'", SPAN_QUOTED(name));
        if (!read_statement(parser, &parser->inner))
            return false;
    }
    return lexer_next(lexer);
}

static bool read_rule(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    Reader *reader = lexer->reader;
    if (arrlenu(reader->grammar->definitions) > MAX_DEFINITIONS)
        return reader_error(reader, lexer->word.at, "the file is past the limit of %d rules",
                            MAX_DEFINITIONS);
    if (!lexer_next(lexer))
        return false;
    Span name = lexer->word;
    if (symbols_is_primitive(name))
        return reader_error(reader, name.at, "'%.*s' is a primitive, and cannot be redefined",
                            SPAN_QUOTED(name));
    Definition definition = {
        .weight = 1, .successor = GRAMMAR_NONE, .place = reader_place(reader, name.at)};
    parser->names_before[0] = parser->names_before[1] = (Span){0};
    bool ok = read_name(parser, &definition.rule) && read_modifiers(parser, &definition) &&
              read_body(parser, name);
    parser->names_before[0] = parser->names_before[1] = (Span){0};
    close_body(reader->grammar, &parser->inner, &definition);
    arrput(reader->grammar->definitions, definition);
    return ok;
}

bool eisenscript_parse(Reader *reader) {
    Grammar *grammar = reader->grammar;
    Rule start = {.name = reader_add_text(reader, span_of("the top level"))};
    arrput(grammar->rules, start);
    arrput(grammar->definitions, ((Definition){.weight = 1, .successor = GRAMMAR_NONE}));
    Parser parser = {0};
    bool ok = include_files(reader) && preprocess(reader) && lexer_start(&parser.lexer, reader);
    while (ok && parser.lexer.word.length > 0)
        ok = lexer_at(&parser.lexer, "rule") ? read_rule(&parser)
                                             : read_statement(&parser, &parser.top);
    close_body(grammar, &parser.top, &grammar->definitions[GRAMMAR_START]);
    ok = ok && symbols_resolve(&parser.symbols, reader);
    symbols_finish(&parser.symbols);
    return ok;
}
