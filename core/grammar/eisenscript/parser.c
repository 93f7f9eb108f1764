#include "core/grammar/eisenscript/parser.h"

#include <glib.h>

#include "core/grammar/eisenscript/brace.h"
#include "core/grammar/eisenscript/import.h"
#include "core/grammar/eisenscript/include.h"
#include "core/grammar/eisenscript/label.h"
#include "core/grammar/eisenscript/preprocess.h"
#include "core/grammar/eisenscript/setting.h"
#include "core/grammar/eisenscript/signature.h"
#include "core/grammar/eisenscript/symbols.h"
#include "core/grammar/parameters/instances.h"

// Statements wait here until their body ends, since rules may interrupt the top level.
typedef struct {
    Statement *calls;
    SetStatement *sets;
    uint64_t product;
    Labels labels;
} Body;

typedef struct {
    Lexer lexer;
    Symbols symbols;
    Body top, inner;
    uint32_t statements;
    bool has_labels;      // `as` is a keyword
    Span names_before[2]; // bare calls just read, the latest first
} Parser;

static const char *const MODIFIERS[] = {"weight", "w", "maxdepth", "md", NULL};

static bool at_name(const Lexer *lexer) {
    static const char *const RESERVED[] = {"", "{", "}", "*", ">", "rule", "set", "v", NULL};
    Span name = signature_name(lexer);
    return !lexer_at_number(lexer) && !brace_is_operator(name) && span_find(name, RESERVED) < 0 &&
           span_find(name, MODIFIERS) < 0;
}

// `list` gets what follows the name in parentheses.
static bool read_name(Parser *parser, uint32_t *rule, Span *list) {
    Lexer *lexer = &parser->lexer;
    Signature signature = {.name = signature_name(lexer)};
    if (at_name(lexer)) {
        *rule = symbols_find(&parser->symbols, lexer->reader, signature.name);
        bool ok = signature_read(lexer, &signature);
        *list = signature.list;
        return ok;
    }
    if (char_is_word(*lexer->word.at) && !lexer_at_number(lexer))
        return reader_error(lexer->reader, lexer->word.at,
                            "expected a rule's name, but '%.*s' is a reserved word",
                            SPAN_QUOTED(signature.name));
    return lexer_expected(lexer, "a rule's name");
}

static bool read_callee(Parser *parser, uint32_t *rule, Arguments *arguments) {
    Reader *reader = parser->lexer.reader;
    Span list = {0};
    arguments->place = reader_place(reader, parser->lexer.word.at);
    return read_name(parser, rule, &list) && arguments_read(reader, list, arguments);
}

// A rule may have the name of a parameter, so only the '*' tells a bare count from a call.
static bool at_count(const Lexer *lexer) {
    return lexer_at_number(lexer) ||
           (operand_is_bare(lexer->reader, lexer->word) && lexer_next_is(lexer, "*"));
}

static bool read_loop(Parser *parser, Statement *call) {
    Lexer *lexer = &parser->lexer;
    Reader *reader = lexer->reader;
    double count = 0;
    uint32_t later = 0;
    if (!operand_read_count(reader, lexer->word, &count, &later) || !lexer_next(lexer))
        return false;
    if (!lexer_at(lexer, "*"))
        return lexer_expected(lexer, "'*' after a loop's count");
    count = fmax(count, 1);
    reader->in_loop = true;
    bool ok = statement_repeat(reader->grammar, call, count, reader->err) && lexer_next(lexer) &&
              brace_read(lexer, (uint32_t)count);
    reader->in_loop = false;
    if (ok)
        arrlast(reader->grammar->loops).count_operand = later;
    return ok;
}

static bool read_loops(Parser *parser, Statement *call) {
    Lexer *lexer = &parser->lexer;
    for (bool chained = false; lexer_at(lexer, "{") || at_count(lexer); call->loop_count++) {
        bool lone = lexer_at(lexer, "{");
        chained |= lone;
        // Structure Synth has either one lone brace, or only loops.
        if (chained && call->loop_count > 0 && lexer->reader->strict)
            return lexer_expected(lexer, "a rule's name");
        if (call->loop_count == GRAMMAR_MAX_LOOPS)
            return reader_error(lexer->reader, lexer->word.at,
                                "the call is past the limit of %d nested loops", GRAMMAR_MAX_LOOPS);
        parser->statements += call->loop_count > 0;
        if (!(lone ? brace_read(lexer, 1) : read_loop(parser, call)))
            return false;
        call->arguments.loop = lone ? call->arguments.loop : call->loop_count;
    }
    return true;
}

static bool read_call(Parser *parser, Body *body) {
    Reader *reader = parser->lexer.reader;
    Statement call = {.first_loop = arrcount(reader->grammar->loops),
                      .product = 1,
                      .place = reader_place(reader, parser->lexer.word.at),
                      .arguments.loop = GRAMMAR_NONE};
    if (!read_loops(parser, &call))
        return false;
    reader->in_loop = call.arguments.loop != GRAMMAR_NONE;
    bool ok = read_callee(parser, &call.rule, &call.arguments) &&
              statement_follow(reader->grammar, &call, &body->product, reader->err);
    reader->in_loop = false;
    if (ok && parser->has_labels && lexer_at(&parser->lexer, "as"))
        ok = label_read(&parser->lexer, &body->labels, &call.label);
    for (uint32_t i = 0; i < call.loop_count; i++) {
        const Loop *loop = &reader->grammar->loops[call.first_loop + i];
        call.uses |= loop->matrix_uses | loop->color_uses;
    }
    arrput(body->calls, call);
    return ok;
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
    if (import_is_next(lexer))
        return reader_error(lexer->reader, lexer->word.at, "an import cannot stand inside a rule");
    Span bare = at_name(lexer) && !at_count(lexer) ? signature_name(lexer) : (Span){0};
    if (!(lexer_at(lexer, "set") ? setting_read(lexer, arrcount(body->calls), &body->sets)
                                 : read_call(parser, body))) {
        blame_keyword(parser, parser->names_before[0]);
        blame_keyword(parser, parser->names_before[1]);
        return false;
    }
    parser->names_before[1] = bare.at ? parser->names_before[0] : bare;
    parser->names_before[0] = bare;
    return true;
}

static bool read_weight(Lexer *lexer, Definition *definition) {
    Reader *reader = lexer->reader;
    uint32_t place = reader_place(reader, lexer->word.at);
    double weight = 0;
    if (!operand_read_fixed(reader, lexer->word, &weight, &definition->weight_operand) ||
        !definition_set_weight(reader->grammar, definition, weight, place, reader->err))
        return false;
    if (weight < 0)
        reader_warn(reader, place, "a negative weight counts as 0");
    return lexer_next(lexer);
}

static bool read_successor(Parser *parser, Definition *definition) {
    const Reader *reader = parser->lexer.reader;
    definition->arguments = (Arguments){0};
    return read_callee(parser, &definition->successor, &definition->arguments) &&
           (!(definition->arguments.uses & (USES_NODE | USES_LEVEL)) ||
            grammar_error(reader->grammar, definition->arguments.place, reader->err,
                          "a successor is no call of its own, and has no %s; pass a parameter",
                          definition->arguments.uses & (USES_POSITION | USES_LEVEL)
                              ? "position or level"
                              : "rand"));
}

static bool read_depth(Parser *parser, Definition *definition) {
    Lexer *lexer = &parser->lexer;
    Reader *reader = lexer->reader;
    double depth = 0;
    if (lexer_at_number(lexer) || operand_is_bare(reader, lexer->word)) {
        if (!operand_read_count(reader, lexer->word, &depth, &definition->depth_operand) ||
            !definition_set_depth(reader->grammar, definition, depth,
                                  reader_place(reader, lexer->word.at), reader->err))
            return false;
    } else if (lexer_at(lexer, "unlimited")) {
        definition->max_depth = DEPTH_UNLIMITED;
        definition->stays_retired = false;
        definition->depth_operand = 0;
    } else {
        return char_is_word(*lexer->word.at)
                   ? reader_unknown(reader, lexer->word, "depth",
                                    (const char *const[]){"unlimited", NULL})
                   : lexer_expected(lexer, "a depth");
    }
    return lexer_next(lexer) &&
           (!lexer_at(lexer, ">") || (lexer_next(lexer) && read_successor(parser, definition)));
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
    labels_finish(&body->labels);
    body->product = 0;
}

// One that runs on into another file is the mistake of its own.
static bool refuse_open_rule(const Lexer *lexer, Span name) {
    Reader *reader = lexer->reader;
    const Source *source = &reader->grammar->source;
    SourcePos start = source_pos(source, source->text + reader_place(reader, name.at));
    SourcePos end = source_pos(source, source->text + reader_place(reader, lexer->word.at));
    bool same_file = strcmp(start.file, end.file) == 0;
    return reader_error(reader, same_file ? lexer->word.at : name.at,
                        "expected '}' to close the rule '%.*s'", SPAN_QUOTED(name));
}

static bool read_body(Parser *parser, Span name) {
    Lexer *lexer = &parser->lexer;
    while (!lexer_at(lexer, "}")) {
        if (lexer->word.length == 0 || lexer_at(lexer, "rule"))
            return refuse_open_rule(lexer, name);
        if (!read_statement(parser, &parser->inner))
            return false;
    }
    return lexer_next(lexer);
}

// Brings the parameters into scope.
static bool read_head(Parser *parser, Definition *definition) {
    Reader *reader = parser->lexer.reader;
    Span list = {0};
    Parameters parameters;
    if (!read_name(parser, &definition->rule, &list) || !parameters_read(reader, list, &parameters))
        return false;
    Rule *rule = &reader->grammar->rules[definition->rule];
    if (rule->primitive == PRIMITIVE_PIECE)
        return grammar_error(reader->grammar, definition->place, reader->err,
                             "'%.80s' is already the name of an import",
                             grammar_rule_name(reader->grammar, definition->rule));
    if (rule->definition_count++ > 0 && rule->parameter_count != parameters.count)
        return grammar_error(reader->grammar, definition->place, reader->err,
                             "an earlier definition of '%.80s' has %u parameter%s, but this has %u",
                             grammar_rule_name(reader->grammar, definition->rule),
                             rule->parameter_count, rule->parameter_count == 1 ? "" : "s",
                             parameters.count);
    rule->parameter_count = parameters.count;
    reader->parameters = g_new0(char *, parameters.count + 1);
    for (uint32_t i = 0; i < parameters.count; i++)
        reader->parameters[i] = g_strndup(parameters.names[i].at, parameters.names[i].length);
    return true;
}

static bool read_rule(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    Reader *reader = lexer->reader;
    if (arrlenu(reader->grammar->definitions) > MAX_DEFINITIONS)
        return reader_error(reader, lexer->word.at, "the file is past the limit of %d rules",
                            MAX_DEFINITIONS);
    if (!lexer_next(lexer))
        return false;
    Span name = signature_name(lexer);
    if (symbols_is_primitive(name))
        return reader_error(reader, name.at, "'%.*s' is a primitive, and cannot be redefined",
                            SPAN_QUOTED(name));
    Definition definition = {
        .weight = 1, .successor = GRAMMAR_NONE, .place = reader_place(reader, name.at)};
    parser->names_before[0] = parser->names_before[1] = (Span){0};
    bool ok = read_head(parser, &definition) && read_modifiers(parser, &definition) &&
              read_body(parser, name);
    parser->names_before[0] = parser->names_before[1] = (Span){0};
    g_clear_pointer(&reader->parameters, g_strfreev);
    close_body(reader->grammar, &parser->inner, &definition);
    arrput(reader->grammar->definitions, definition);
    return ok;
}

static bool read_import(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    Reader *reader = lexer->reader;
    if (!import_read(lexer))
        return false;
    if (!label_is_name(lexer->word))
        return lexer_expected(lexer, "a name for the import, of letters and digits");
    if (!at_name(lexer))
        return reader_error(reader, lexer->word.at,
                            "expected a name for the import, but '%.*s' is a reserved word",
                            SPAN_QUOTED(lexer->word));
    if (symbols_is_primitive(lexer->word))
        return reader_error(reader, lexer->word.at,
                            "'%.*s' is a primitive, and cannot be redefined",
                            SPAN_QUOTED(lexer->word));
    uint32_t index = symbols_find(&parser->symbols, reader, lexer->word);
    Rule *rule = &reader->grammar->rules[index];
    if (rule->definition_count > 0 || rule->primitive == PRIMITIVE_PIECE)
        return reader_error(reader, lexer->word.at, "'%.*s' is already the name of %s",
                            SPAN_QUOTED(lexer->word), rule->primitive ? "an import" : "a rule");
    rule->primitive = PRIMITIVE_PIECE;
    rule->import = arrcount(reader->grammar->imports) - 1;
    return lexer_next(lexer);
}

bool eisenscript_parse(Reader *reader) {
    Grammar *grammar = reader->grammar;
    Rule start = {.name = reader_add_text(reader, span_of("the top level")), .definition_count = 1};
    arrput(grammar->rules, start);
    arrput(grammar->definitions, ((Definition){.weight = 1, .successor = GRAMMAR_NONE}));
    if (reader->again)
        *reader->again = true;
    Parser parser = {0};
    bool ok = include_files(reader) && preprocess(reader) && lexer_start(&parser.lexer, reader);
    parser.has_labels = ok && !reader->strict && label_is_keyword(&parser.lexer);
    while (ok && parser.lexer.word.length > 0)
        ok = lexer_at(&parser.lexer, "rule") ? read_rule(&parser)
             : import_is_next(&parser.lexer) ? read_import(&parser)
                                             : read_statement(&parser, &parser.top);
    close_body(grammar, &parser.top, &grammar->definitions[GRAMMAR_START]);
    ok = ok && symbols_resolve(&parser.symbols, reader) && arguments_check_all(reader) &&
         instances_start(grammar, reader->err);
    symbols_finish(&parser.symbols);
    return ok;
}
