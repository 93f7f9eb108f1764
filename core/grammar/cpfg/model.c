#include "core/grammar/cpfg/model.h"

#include <string.h>

#include "core/grammar/cpfg/c_macros.h"
#include "core/grammar/cpfg/statements.h"

enum { MOST_SUBSYSTEMS = 256, ARROW_LENGTH = 3 };

// The first four are in the order of BlockKind.
typedef enum {
    START,
    START_EACH,
    END_EACH,
    END,
    DEFINE,
    LSYSTEM,
    LENGTH,
    AXIOM,
    SEED,
    IGNORE,
    CONSIDER,
    DEPTH,
    RING, // these need no colon
    DECOMPOSITION,
    HOMOMORPHISM,
    END_LSYSTEM,
    PRODUCTION,
} Heading;

static const char *const KEYWORDS[] = {"start",
                                       "start each",
                                       "end each",
                                       "end",
                                       "define",
                                       "l-system",
                                       "derivation length",
                                       "axiom",
                                       "seed",
                                       "ignore",
                                       "consider",
                                       "maximum depth",
                                       "ring l-system",
                                       "decomposition",
                                       "homomorphism",
                                       "end l-system",
                                       NULL};

typedef struct {
    Reader *reader;
    Plant *plant;
    Syntax syntax;
    Span rest;
    StageKind stage;
    bool open, has_axiom, has_length;
} Parser;

// In any case. A blank or a hyphen in `spelling` stands for any number of either.
static bool take_spelling(Span *rest, const char *spelling) {
    size_t at = 0;
    for (; *spelling; spelling++) {
        bool gap = *spelling == ' ' || *spelling == '-';
        while (gap && at < rest->length && strchr(" \t-", rest->at[at]))
            at++;
        if (!gap && (at == rest->length || char_lower(rest->at[at++]) != *spelling))
            return false;
    }
    *rest = span_from(*rest, at);
    return true;
}

// Old models mark with -o> what a ray tracer should draw only once.
static const char *find_arrow(Span text) {
    const char *arrow = memmem(text.at, text.length, "-->", ARROW_LENGTH);
    return arrow ? arrow : memmem(text.at, text.length, "-o>", ARROW_LENGTH);
}

// A row of symbols may spell one, and have a condition.
static Heading take_keyword(Span *rest) {
    for (int i = 0; KEYWORDS[i]; i++) {
        Span after = span_trim(*rest);
        if (!take_spelling(&after, KEYWORDS[i]) || (after.length && char_is_word(*after.at)))
            continue;
        Span value = span_from(after, MIN(strspn(after.at, " \t"), after.length));
        Span line = {value.at, MIN(strcspn(value.at, "\n"), value.length)};
        if (i > DEFINE && find_arrow(line))
            break;
        if (span_starts(value, ":") || i >= RING || (i == LSYSTEM && *value.at == '\n')) {
            *rest = span_between(value.at + span_starts(value, ":"), span_end(*rest));
            return (Heading)i;
        }
    }
    return PRODUCTION;
}

static Span take_line(Span *rest) {
    Span line;
    (void)span_split(rest, '\n', &line);
    return line;
}

// `after` is what follows the line. A tab says that it goes on with a word, which may end in a
// weight.
static bool starts_production(Span line, Span after) {
    const char *colon = syntax_find_sign(line, ":", false);
    after = span_trim(after);
    Span next = take_line(&after);
    if (find_arrow(line) || span_starts(next, "-->") ||
        (span_starts(next, ":") && (find_arrow(next) || span_starts(span_trim(after), "-->"))) ||
        (colon && memchr(colon, '{', (size_t)(span_end(line) - colon))))
        return true;
    return *line.at != '\t' &&
           (syntax_find_sign(line, "<", false) || syntax_find_sign(line, ">", false) ||
            (colon && colon > span_trim(line).at &&
             !span_number(span_trim(span_between(colon + 1, span_end(line))), &(double){0})));
}

// A word goes on over the indented lines that start nothing else.
static Span take_word(Span *rest) {
    Span word = take_line(rest);
    for (Span after = *rest; after.length > 0;) {
        Span line = take_line(&after);
        if (span_trim(line).length == 0)
            continue;
        if ((!char_is_blank(*line.at) && span_trim(word).length > 0) ||
            starts_production(line, after) ||
            take_keyword(&(Span){line.at, line.length + 1}) != PRODUCTION)
            break;
        word = span_between(word.at, span_end(line));
        *rest = after;
    }
    return word;
}

// { before } condition { after }
static bool read_guard(Parser *parser, Span text, Production *production) {
    Syntax *syntax = &parser->syntax;
    if (span_starts(span_trim(text), "{") &&
        !statements_take_block(syntax, &text, &production->before))
        return false;
    const char *brace = memchr(text.at, '{', text.length);
    Span after = span_between(brace ? brace : span_end(text), span_end(text));
    if (!syntax_read_condition(syntax, span_between(text.at, after.at), &production->condition) ||
        (brace && !statements_take_block(syntax, &after, &production->after)))
        return false;
    after = span_trim(after);
    return after.length == 0 || reader_error(parser->reader, after.at, "expected '-->'");
}

// The head may take several lines. But a line that is not indented starts something else, unless it
// is in a block or follows the colon.
static bool take_head(Parser *parser, Span *head) {
    Span all = parser->rest;
    int depth = 0;
    bool guarded = false, stray = false;
    for (size_t i = 0; i < all.length && !stray;
         i += guarded ? c_macros_token_length(span_from(all, i)) : 1) {
        Span rest = span_from(all, i);
        if ((span_starts(rest, "-->") || span_starts(rest, "-o>")) && depth <= 0) {
            *head = (Span){all.at, i};
            parser->rest = span_from(rest, ARROW_LENGTH);
            return true;
        }
        guarded |= *rest.at == ':';
        depth += guarded ? (*rest.at == '{') - (*rest.at == '}') : 0;
        stray = *rest.at == '\n' && depth <= 0 && !guarded && !char_is_blank(rest.at[1]) &&
                !strchr("-:<>", rest.at[1]);
        stray |=
            *rest.at == '\n' && !char_is_blank(rest.at[1]) && take_keyword(&rest) != PRODUCTION;
    }
    Span line = take_line(&all), word = line;
    const char *short_arrow = memmem(line.at, line.length, "->", 2);
    if (short_arrow && !find_arrow(line))
        return reader_error(parser->reader, short_arrow, "cpfg's arrow is '-->'");
    Suggestion suggestion = {0};
    if (span_split(&line, ':', &word) && !memchr(word.at, '(', word.length)) {
        suggestion.word = span_trim(word);
        suggestion_offer_all(&suggestion, KEYWORDS);
    }
    return reader_error(parser->reader, word.at,
                        "expected a statement, or a production with '-->'%s%s",
                        depth > 0 ? "; a '{' has no '}'" : "", suggestion.hint);
}

static bool check_not_statement(Parser *parser, Span pattern) {
    Suggestion suggestion = {.word = span_trim(pattern)};
    suggestion_offer_all(&suggestion, KEYWORDS);
    return suggestion.word.length < 4 || !suggestion.name || suggestion.distance > 2 ||
           reader_error(parser->reader, suggestion.word.at, "unknown statement '%.*s'%s",
                        SPAN_QUOTED(suggestion.word), suggestion.hint);
}

static bool read_production(Parser *parser) {
    Syntax *syntax = &parser->syntax;
    Production production = {0};
    Span head = {parser->rest.at, 0};
    if (!take_head(parser, &head))
        return false;
    const char *colon = syntax_find_sign(head, ":", false);
    Span pattern = colon ? span_between(head.at, colon) : head;
    Span word = take_word(&parser->rest);
    const char *weight = syntax_find_sign(word, ":", false);
    Span successor = span_trim(weight ? span_between(word.at, weight) : word);
    if (find_arrow(word))
        return reader_error(parser->reader, find_arrow(word),
                            "each production needs a line of its own; a \\ at the end of a line "
                            "joins it to the next");
    syntax->in_production = true;
    if ((colon && memchr(head.at, '\n', head.length) && !check_not_statement(parser, pattern)) ||
        !syntax_read_predecessor(syntax, pattern, &production) ||
        (colon && !read_guard(parser, span_between(colon + 1, span_end(head)), &production)) ||
        (!span_is(successor, "*") && !syntax_read_word(syntax, successor, &production.successor)) ||
        (weight && !syntax_read_formula(syntax, span_between(weight + 1, span_end(word)),
                                        &production.weight)))
        return false;
    syntax->in_production = false;
    syntax_drop_names(syntax);
    lsystem_add_production(syntax->lsystem, parser->stage, production);
    return true;
}

// A block may use what a later one sets, and so may the axiom.
static bool declare_globals(Parser *parser) {
    uint32_t known = parser->syntax.global_count;
    for (Span rest = parser->rest; rest.length > 0;) {
        Heading keyword = take_keyword(&rest);
        if (keyword == END_LSYSTEM || keyword == LSYSTEM)
            break;
        if (keyword == DEFINE && !statements_take_definitions(&parser->syntax, &rest))
            return false;
        if (keyword <= END &&
            !statements_declare_globals(&parser->syntax, statements_skip_block(&rest), known))
            return false;
        rest = span_trim(rest);
        if (keyword > DEFINE)
            (void)take_line(&rest);
    }
    return true;
}

static bool open_subsystem(Parser *parser, Span label) {
    LSystem *lsystem = &parser->plant->lsystem;
    double number = 0;
    if (arrlen(lsystem->subsystems) == MOST_SUBSYSTEMS)
        return reader_error(parser->reader, label.at, "past the limit of %d L-systems",
                            MOST_SUBSYSTEMS);
    (void)span_number(span_trim(label), &number);
    (void)lsystem_add_subsystem(lsystem, number);
    parser->stage = STAGE_PRODUCTION;
    parser->open = true;
    return declare_globals(parser);
}

// Only the first L-system's axiom and length count, and only a homomorphism's seed does anything.
static bool read_statement(Parser *parser, Heading keyword) {
    Syntax *syntax = &parser->syntax;
    LSystem *lsystem = syntax->lsystem;
    Subsystem *subsystem = &arrlast(lsystem->subsystems);
    bool is_main = arrlen(lsystem->subsystems) == 1;
    if (keyword <= DEFINE) {
        lsystem->timed |= keyword != START && keyword != DEFINE;
        if (keyword == DEFINE)
            (void)statements_skip_block(&parser->rest);
        bool ok = keyword == DEFINE ||
                  statements_take_block(syntax, &parser->rest, &subsystem->blocks[keyword]);
        (void)syntax_take(&parser->rest, ';');
        return ok;
    }
    Span value = keyword == AXIOM ? take_word(&parser->rest) : take_line(&parser->rest);
    double number = 0;
    switch (keyword) {
    case LENGTH:
        parser->has_length |= is_main;
        return !is_main || (syntax_read_constant(syntax, value, &number) &&
                            (plant_set_steps(parser->plant, trunc(number), parser->reader->err) ||
                             reader_blame(parser->reader, span_trim(value).at)));
    case AXIOM:
        parser->has_axiom |= is_main;
        return !is_main || syntax_read_word(syntax, value, &lsystem->axiom);
    case SEED:
        if (parser->stage != STAGE_HOMOMORPHISM)
            return true;
        lsystem->seeds_homomorphism = syntax_read_constant(syntax, value, &number);
        lsystem->homomorphism_seed = (uint32_t)fmod(fabs(number), 0x1p32);
        return lsystem->seeds_homomorphism;
    case IGNORE:
    case CONSIDER:
        syntax_read_ignored(syntax, value, keyword == CONSIDER);
        return true;
    case DEPTH:
        return syntax_read_depth(syntax, value, parser->stage);
    case RING:
        subsystem->ring = !span_is(span_trim(value), "0");
        return true;
    case END_LSYSTEM:
        parser->open = false;
        return true;
    default:
        parser->stage = keyword == DECOMPOSITION ? STAGE_DECOMPOSITION : STAGE_HOMOMORPHISM;
        subsystem->stages[parser->stage].warns = span_starts(span_trim(value), "warn");
        return true;
    }
}

static bool read_all(Parser *parser) {
    while ((parser->rest = span_trim(parser->rest)).length > 0) {
        const char *at = parser->rest.at;
        Heading keyword = take_keyword(&parser->rest);
        if (keyword != LSYSTEM && !parser->open) {
            if (!parser->plant->lsystem.subsystems)
                return reader_error(parser->reader, at,
                                    "expected 'lsystem:', with which a model starts");
            if (keyword != END_LSYSTEM)
                reader_warn(parser->reader, reader_place(parser->reader, at),
                            "what follows 'endlsystem' is ignored");
            (void)take_line(&parser->rest);
        } else if (!(keyword == LSYSTEM      ? open_subsystem(parser, take_line(&parser->rest))
                     : keyword == PRODUCTION ? read_production(parser)
                                             : read_statement(parser, keyword))) {
            return false;
        }
    }
    const Grammar *grammar = parser->reader->grammar;
    return (parser->has_axiom ||
            grammar_error(grammar, 0, parser->reader->err, "there is no axiom")) &&
           (parser->has_length ||
            grammar_error(grammar, 0, parser->reader->err, "there is no 'derivation length:'"));
}

bool model_read(Reader *reader, Span text, Plant *plant) {
    Parser parser = {reader, plant, syntax_create(reader, &plant->lsystem), .rest = text};
    bool ok = read_all(&parser);
    syntax_finish(&parser.syntax);
    return ok;
}
