#include "core/grammar/turtle/commands.h"

#include <string.h>

enum {
    BOOK = 1 << NOTATION_BOOK,
    HOUDINI = 1 << NOTATION_HOUDINI,
    CPFG = 1 << NOTATION_CPFG,
    ALL = BOOK | HOUDINI | CPFG,
};

typedef struct {
    const char *spelling;
    int notations;
    Action action;
} Command;

// clang-format off
static const Command SINGLE[] = {
    {"F", ALL, ACT_DRAW},                  {"f", ALL, ACT_MOVE},
    {"G", ALL, ACT_DRAW_ASIDE},            {"g", CPFG, ACT_MOVE_ASIDE},
    {"H", HOUDINI, ACT_DRAW_HALF},         {"h", HOUDINI, ACT_MOVE_HALF},
    {"+", BOOK | CPFG, ACT_TURN_LEFT},     {"-", BOOK | CPFG, ACT_TURN_RIGHT},
    {"+", HOUDINI, ACT_TURN_RIGHT},        {"-", HOUDINI, ACT_TURN_LEFT},
    {"^", ALL, ACT_PITCH_UP},              {"&", ALL, ACT_PITCH_DOWN},
    {"/", BOOK | HOUDINI, ACT_ROLL_RIGHT}, {"\\", BOOK | HOUDINI, ACT_ROLL_LEFT},
    {"/", CPFG, ACT_ROLL_LEFT},            {"\\", CPFG, ACT_ROLL_RIGHT}, // not as its manual says
    {"|", ALL, ACT_TURN_AROUND},           {"*", HOUDINI, ACT_ROLL_OVER},
    {"~", HOUDINI, ACT_WANDER},            {"T", HOUDINI, ACT_SAG},
    {"$", BOOK | HOUDINI, ACT_LEVEL},      {"_", CPFG, ACT_ELASTICITY},
    {"[", ALL, ACT_PUSH},                  {"]", ALL, ACT_POP},
    {"{\x80", ALL, ACT_OPEN},              {"}", ALL, ACT_CLOSE},
    {".", ALL, ACT_MARK},                  {"!", BOOK, ACT_THIN},
    {"#", CPFG, ACT_WIDER},                {"!", CPFG, ACT_NARROWER},
    {"'", BOOK | HOUDINI, ACT_NEXT_COLOR}, {"JKM", HOUDINI, ACT_SURFACE},
    {";", CPFG, ACT_NEXT_COLOR},           {",", CPFG, ACT_PREVIOUS_COLOR},
    {"\"", HOUDINI, ACT_TIMES_STEP},       {"_", HOUDINI, ACT_OVER_STEP},
    {"!", HOUDINI, ACT_TIMES_WIDTH},       {"?", HOUDINI, ACT_OVER_WIDTH},
    {";", HOUDINI, ACT_TIMES_ANGLE},       {"@", HOUDINI, ACT_OVER_ANGLE},
    {"?", CPFG, ACT_CALL},                 {"$", CPFG, ACT_RETURN},
    {"@", BOOK | CPFG, ACT_PREFIX},        {"~", CPFG, ACT_PREFIX},
};

// What follows an @.
static const Command LONG[] = {
    {"O", BOOK | CPFG, ACT_SPHERE},   {"c", BOOK | CPFG, ACT_DISC},
    {"o", CPFG, ACT_FACING_DISC},     {"bo", CPFG, ACT_FACING_RING},
    {"bc", CPFG, ACT_RING},           {"M", CPFG, ACT_GO_TO},
    {"v", CPFG, ACT_LEVEL},           {"R", CPFG, ACT_HEAD},
    {"D", CPFG, ACT_SET_SCALE},       {"Di", CPFG, ACT_TIMES_SCALE},
    {"Dd", CPFG, ACT_OVER_SCALE},     {"PS", CPFG, ACT_START_PATCH},
    {"PC", CPFG, ACT_PATCH_POINT},    {"PD", CPFG, ACT_DRAW_PATCH},
    {"Gs", CPFG, ACT_START_SWEEP},    {"Gc", CPFG, ACT_KNOT},
    {"Ge", CPFG, ACT_END_SWEEP},      {"Gt", CPFG, ACT_TANGENTS},
    {"Gr", CPFG, ACT_FLARE},          {"#", CPFG, ACT_CONTOUR},
    {"T", CPFG, ACT_MORE_ELASTIC},    {"Ti", CPFG, ACT_MORE_ELASTIC},
    {"Td", CPFG, ACT_LESS_ELASTIC},   {"Ts", CPFG, ACT_SET_ELASTICITY},
    {"Tp", CPFG, ACT_UNTWIST},        {"Tf", CPFG, ACT_KEEP_TWIST},
    {"!", CPFG, ACT_NOTHING}, // the number of sides: stems are round here
    {";", CPFG, ACT_LEFT_OUT},        {",", CPFG, ACT_LEFT_OUT},
    {"Tx", CPFG, ACT_LEFT_OUT},       {"mc", CPFG, ACT_LEFT_OUT},
};
// clang-format on

void commands_fill(Notation notation, uint8_t actions[SYMBOLS]) {
    FOR_EACH_OF (const Command, command, SINGLE, 0, G_N_ELEMENTS(SINGLE))
        for (const char *symbol = command->spelling; *symbol; symbol++)
            if (command->notations >> notation & 1)
                actions[(unsigned char)*symbol] = (uint8_t)command->action;
}

Action commands_follow(Notation notation, const uint8_t actions[SYMBOLS], Prefix *prefix,
                       uint8_t symbol, bool has_arguments) {
    Prefix before = *prefix;
    *prefix = (Prefix){0};
    // A bracket keeps its meaning, since the rewriting has paired it with another.
    bool continues = before.symbols[0] && symbol != '[' && symbol != ']';
    if (continues && before.symbols[0] == '~')
        return ACT_SURFACE;
    if (continues && (notation == NOTATION_CPFG || has_arguments)) {
        char spelt[3] = {before.symbols[1]};
        spelt[strlen(spelt)] = (char)symbol;
        const Command *found = NULL;
        FOR_EACH_OF (const Command, command, LONG, 0, G_N_ELEMENTS(LONG)) {
            if (*command->spelling != *spelt || !(command->notations >> notation & 1))
                continue;
            if (!has_arguments && !spelt[1] && command->spelling[1]) {
                *prefix = (Prefix){{'@', *spelt}};
                return ACT_PREFIX;
            }
            found = strcmp(command->spelling, spelt) == 0 ? command : found;
        }
        if (found || notation == NOTATION_CPFG)
            return found ? found->action : ACT_LEFT_OUT;
    }
    if (actions[symbol] == ACT_PREFIX)
        prefix->symbols[0] = (char)symbol;
    return (Action)actions[symbol];
}
