#include "core/grammar/lsys/remarks.h"

// A letter with a production of its own is taken to be a variable, except for G.
static const struct {
    uint8_t symbol;
    const char *elsewhere;
} FOREIGN[] = {
    {'G', "many sources draw with it; add 'draw G' for that"},
    {'g', "in cpfg it moves without drawing, as 'f' does here"},
    {'.', "it marks a corner, but only inside braces"},
    {'~', "in cpfg it draws a surface, and under 'dialect houdini' it turns at random"},
    {'@', "in cpfg it starts a command, and under 'dialect houdini' it divides the angle"},
    {';', "in cpfg it takes the next colour, and under 'dialect houdini' it multiplies the angle"},
    {',', "in cpfg it takes the colour before"},
    {'"', "under 'dialect houdini' it multiplies the length"},
    {'_', "in cpfg it sets the elasticity, and under 'dialect houdini' it divides the length"},
    {'?', "in cpfg it starts a query, and under 'dialect houdini' it divides the width"},
    {'*', "under 'dialect houdini' it rolls half a turn"},
    {'<', "in other programs it changes the length or the colour"},
    {'>', "in other programs it changes the length or the colour"},
    {'H', "under 'dialect houdini' it draws half a step"},
    {'h', "under 'dialect houdini' it moves half a step"},
    {'T', "under 'dialect houdini' it is gravity"},
    {'J', "under 'dialect houdini' it is a leaf"},
    {'K', "under 'dialect houdini' it is a leaf"},
    {'M', "under 'dialect houdini' it is a leaf"},
};

typedef struct {
    Reader *reader;
    const Plant *plant;
    bool marks; // some polygon has marked corners
    bool noted[SYMBOLS];
} Check;

static bool acts(const Check *check, const Letter *letter, const Letter *end) {
    const LSystem *lsystem = &check->plant->lsystem;
    Action action = (Action)check->plant->style.actions[letter->symbol];
    if (action == ACT_DRAW_ASIDE && lsystem->notation == NOTATION_BOOK)
        return check->marks || letter->count > 0;
    if (action == ACT_MARK)
        return check->marks;
    if (action == ACT_PREFIX)
        return letter + 1 < end && letter[1].count > 0 &&
               (letter[1].symbol == 'O' || letter[1].symbol == 'c');
    for (int stage = 0; stage < STAGES; stage++)
        if (lsystem->subsystems->stages[stage].first[letter->symbol])
            return true;
    return action != ACT_NOTHING;
}

// The book lets a polygon with marked corners close in another production.
static bool check_word(Check *check, Slice word) {
    Grammar *grammar = check->reader->grammar;
    const Letter *unclosed = NULL;
    int depth = 0;
    FOR_EACH_OF (const Letter, letter, check->plant->lsystem.letters, word.first, word.count) {
        unclosed = depth == 0 ? letter : unclosed;
        depth += (letter->symbol == '{') - (letter->symbol == '}');
        if (depth < 0 && !check->marks)
            return grammar_error(grammar, letter->place, check->reader->err,
                                 "this '}' closes nothing");
        if (check->noted[letter->symbol] || acts(check, letter, letter_end) ||
            (letter->symbol == '*' && word.count == 1))
            continue;
        check->noted[letter->symbol] = true;
        for (size_t i = 0; i < G_N_ELEMENTS(FOREIGN); i++)
            if (FOREIGN[i].symbol == letter->symbol)
                grammar_note(grammar, letter->place, &grammar->notes, NOTE_REMARK,
                             "'%c' does nothing here; %s", letter->symbol, FOREIGN[i].elsewhere);
    }
    return depth == 0 || check->marks ||
           grammar_error(grammar, unclosed->place, check->reader->err, "expected '}' for this '{'");
}

// As in e = 0.2.
static void check_not_setting(Reader *reader, const LSystem *lsystem,
                              const Production *production) {
    uint8_t symbol = lsystem->letters[production->strict.first].symbol;
    if (!lsystem->written[symbol] && production->successor.count > 0 &&
        char_is_digit((char)lsystem->letters[production->successor.first].symbol))
        reader_warn(
            reader, production->place,
            "this is a production for '%c', which no word has; a number is set by 'define', "
            "'angle', 'tropism' or the like",
            symbol);
}

bool remarks_check_words(Reader *reader, const Plant *plant) {
    const LSystem *lsystem = &plant->lsystem;
    Check check = {.reader = reader, .plant = plant};
    FOR_EACH_OF (const Letter, letter, lsystem->letters, 0, arrlenu(lsystem->letters))
        check.marks |= letter->symbol == SYMBOL_MARKED_BRACE;
    bool ok = check_word(&check, lsystem->axiom);
    FOR_EACH_OF (const Production, p, lsystem->productions, 0, arrlenu(lsystem->productions)) {
        check_not_setting(reader, lsystem, p);
        ok = ok && check_word(&check, p->successor);
    }
    return ok;
}
