// The word is folded from the inside out. A branch or a polygon is one piece. A long row is cut
// where its own contents say, so that equal rows are cut alike wherever they stand.
#include "core/grammar/plant/fold.h"

#include <assert.h>
#include <float.h>

#include "core/grammar/turtle/steering.h"

enum { LONGEST_ROW = 24, SHORTEST_CUT = 4, CUT_ODDS = 6, PIECES_A_RULE = 8 };

// A module of the word if it has no parts.
typedef struct {
    Slice parts;
    uint32_t module;
} Piece;

// The arrays are stb_ds's.
typedef struct {
    Drawing *drawing;
    const Word *word;
    Memo *known;
    Piece *pieces;
    uint32_t *parts;
    uint32_t bare[SYMBOLS]; // 1 + the piece of each symbol with no arguments
    uint32_t *row;          // the pieces of the branches that are open
    int nesting;
} Folder;

static uint32_t intern(Folder *folder, const MemoKey *key, const uint32_t *parts, uint32_t count,
                       uint32_t module) {
    size_t index = arrlenu(folder->pieces);
    if (memo_find(folder->known, key, &index))
        return (uint32_t)index;
    memo_store(folder->known, key, index);
    arrput(folder->pieces, ((Piece){{arrcount(folder->parts), count}, module}));
    for (uint32_t i = 0; i < count; i++)
        arrput(folder->parts, parts[i]);
    return (uint32_t)index;
}

static uint32_t piece_of_module(Folder *folder, uint32_t index) {
    Module module = folder->word->modules[index];
    if (module.count == 0 && folder->bare[module.symbol])
        return folder->bare[module.symbol] - 1;
    MemoKey key; // its size is never a multiple of 4, as those of rows are
    key.size = 0;
    memo_key_add_module(&key, folder->word, module, DBL_MANT_DIG);
    uint32_t piece = intern(folder, &key, NULL, 0, index);
    if (module.count == 0)
        folder->bare[module.symbol] = piece + 1;
    return piece;
}

static uint32_t piece_of_row(Folder *folder, const uint32_t *parts, uint32_t count) {
    MemoKey key;
    key.size = 0;
    memo_key_add(&key, parts, count * sizeof *parts);
    return intern(folder, &key, parts, count, folder->pieces[parts[0]].module);
}

// Shortens the end of the row, from `first` on.
static void shorten(Folder *folder, uint32_t first) {
    for (uint32_t *row = folder->row; arrcount(row) - first > LONGEST_ROW;) {
        uint32_t end = arrcount(row), kept = first;
        for (uint32_t start = first, i = first; i < end; i++) {
            uint32_t count = i + 1 - start;
            if (i + 1 == end || count == LONGEST_ROW ||
                (count >= SHORTEST_CUT && chance_hash(row[i - 1], row[i]) % CUT_ODDS == 0)) {
                row[kept++] = piece_of_row(folder, row + start, count);
                start = i + 1;
            }
        }
        arrsetlen(row, kept);
    }
}

static bool refuse(Folder *folder) {
    return machine_outgrow(&folder->drawing->machine, 0, "the word does not repeat itself");
}

static bool fold(Folder *folder) {
    AUTO_ARRAY uint32_t *open = NULL; // where each open branch starts in the row
    for (uint32_t i = 0; i < word_length(folder->word); i++) {
        Action action =
            (Action)folder->drawing->plant->style.actions[folder->word->modules[i].symbol];
        bool closes = action == ACT_POP || action == ACT_CLOSE;
        if (action == ACT_PUSH || action == ACT_OPEN)
            arrput(open, arrcount(folder->row));
        if (arrlenu(folder->pieces) > PIECES_A_RULE * folder->drawing->plant->limits.rules ||
            (closes && arrlen(open) == 0))
            return refuse(folder);
        uint32_t first = closes ? arrpop(open) : 0;
        if (closes) {
            Module opener = folder->word->modules[folder->pieces[folder->row[first]].module];
            if ((opener.symbol == '[') != (action == ACT_POP))
                return refuse(folder);
            shorten(folder, first + 1);
        }
        uint32_t piece = piece_of_module(folder, i);
        arrput(folder->row, piece);
        if (closes) {
            folder->row[first] =
                piece_of_row(folder, folder->row + first, arrcount(folder->row) - first);
            arrsetlen(folder->row, first + 1);
        }
    }
    if (arrlen(open) > 0)
        return refuse(folder);
    shorten(folder, 0);
    return true;
}

static bool draw_piece(Folder *folder, uint32_t index);

static bool draw_parts(Folder *folder, const uint32_t *parts, uint32_t count) {
    assert(parts || count == 0);
    bool ok = ++folder->nesting <= LSYSTEM_MAX_NESTING || refuse(folder);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = draw_piece(folder, parts[i]);
    folder->nesting--;
    return ok;
}

static bool draw_piece(Folder *folder, uint32_t index) {
    Drawing *drawing = folder->drawing;
    Turtle *turtle = &drawing->turtle;
    assert(folder->pieces);
    Piece piece = folder->pieces[index];
    if (piece.parts.count == 0)
        return drawing_obey(drawing, folder->word, piece.module);
    const uint32_t *parts = folder->parts + piece.parts.first;
    if (!passage_can_start(turtle))
        return draw_parts(folder, parts, piece.parts.count);
    Module module = folder->word->modules[piece.module];
    MemoKey key;
    size_t known = 0;
    key.size = 0;
    memo_key_add(&key, &index, sizeof index);
    if (!passage_add_key(turtle, &key, drawing_key_bits(drawing)))
        return false;
    if (!memo_find(drawing->memo, &key, &known)) {
        uint32_t mark = passage_start(turtle);
        Passage passage;
        if (!draw_parts(folder, parts, piece.parts.count) ||
            !passage_end(turtle, mark, module.symbol, true, &passage))
            return false;
        known = drawing_keep(drawing, &passage);
        memo_store(drawing->memo, &key, known);
    }
    return drawing_apply(drawing, &drawing->passages[known], module);
}

bool fold_draw(Drawing *drawing, const Word *interpreted) {
    Folder folder = {drawing, interpreted, .known = memo_create()};
    bool ok = !steering_is_elastic(&drawing->turtle) || refuse(&folder);
    ok = ok && fold(&folder) && draw_parts(&folder, folder.row, arrcount(folder.row));
    g_hash_table_unref(folder.known);
    arrfree(folder.pieces);
    arrfree(folder.parts);
    arrfree(folder.row);
    return ok;
}
