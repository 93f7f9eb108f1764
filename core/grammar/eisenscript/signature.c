#include "core/grammar/eisenscript/signature.h"

#include <glib.h>

// A tag, or a triangle's corners, may hold parentheses of their own.
Span signature_name(const Lexer *lexer) {
    Span word = lexer->word;
    for (size_t i = 1; lexer->reader->with_parameters && i < word.length; i++) {
        if (word.at[i] == '(')
            return (Span){word.at, i};
        if (word.at[i] == '[' || span_starts(span_from(word, i), "::"))
            break;
    }
    return word;
}

bool signature_read(Lexer *lexer, Signature *signature) {
    signature->name = signature_name(lexer);
    signature->list = span_from(lexer->word, signature->name.length);
    if (!lexer_next(lexer))
        return false;
    if (!lexer->reader->with_parameters || signature->list.length > 0 ||
        !span_starts(lexer->word, "(") || lexer_next_is(lexer, "*"))
        return true;
    signature->list = lexer->word;
    return lexer_next(lexer);
}

// Steps over the '(' or ',' before an item, or over the ')' at the end.
static bool next_item(Reader *reader, Span *rest, uint32_t count, bool *more) {
    *more = false;
    if (count == 0 && rest->length == 0)
        return true;
    *rest = span_trim(*rest);
    if (count > 0 && !span_starts(*rest, ",") && !span_starts(*rest, ")"))
        return reader_error(reader, rest->at, "expected ',' or ')'");
    *more = !span_starts(*rest, ")");
    *rest = span_trim(span_from(*rest, 1));
    if (count == 0 && span_starts(*rest, ")")) {
        *more = false;
        *rest = span_from(*rest, 1);
    }
    if (!*more)
        return rest->length == 0 || reader_error(reader, rest->at, "expected a blank after ')'");
    return count < MAX_PARAMETERS ||
           reader_error(reader, rest->at, "the limit for a rule is %d parameters", MAX_PARAMETERS);
}

bool parameters_read(Reader *reader, Span list, Parameters *parameters) {
    parameters->count = 0;
    for (bool more = false; next_item(reader, &list, parameters->count, &more);) {
        if (!more)
            return true;
        Span name = {list.at, 0};
        while (name.length < list.length && char_is_word(list.at[name.length]))
            name.length++;
        if (name.length == 0 || char_is_digit(*name.at))
            return reader_error(reader, name.at, "expected a parameter's name");
        for (uint32_t i = 0; i < parameters->count; i++)
            if (parameters->names[i].length == name.length &&
                g_ascii_strncasecmp(parameters->names[i].at, name.at, name.length) == 0)
                return reader_error(reader, name.at, "the rule has a parameter '%.*s' already",
                                    SPAN_QUOTED(name));
        parameters->names[parameters->count++] = name;
        list = span_from(list, name.length);
    }
    return false;
}

bool arguments_read(Reader *reader, Span list, Arguments *arguments) {
    arguments->first = arrcount(reader->grammar->operands);
    for (bool more = false; next_item(reader, &list, arguments->count, &more);) {
        Operand operand;
        if (!more)
            return true;
        if (!operand_take(reader, &list, &operand))
            return false;
        arrput(reader->grammar->operands, operand);
        arguments->count++;
        arguments->uses |= operand.uses;
    }
    return false;
}

static bool check_count(Reader *reader, uint32_t rule, Arguments arguments) {
    const Grammar *grammar = reader->grammar;
    uint32_t wanted = rule == GRAMMAR_NONE ? 0 : grammar->rules[rule].parameter_count;
    return wanted == arguments.count ||
           grammar_error(grammar, arguments.place, reader->err,
                         "'%.80s' takes %u argument%s, but this call gives %u",
                         grammar_rule_name(grammar, rule), wanted, wanted == 1 ? "" : "s",
                         arguments.count);
}

bool arguments_check_all(Reader *reader) {
    const Grammar *grammar = reader->grammar;
    FOR_EACH_OF (const Definition, each, grammar->definitions, 0, arrlenu(grammar->definitions)) {
        if (!check_count(reader, each->successor, each->arguments))
            return false;
        FOR_EACH_OF (const Statement, call, grammar->statements, each->first_statement,
                     each->statement_count)
            if (!check_count(reader, call->rule, call->arguments))
                return false;
    }
    return true;
}
