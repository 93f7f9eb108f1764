#include "core/view/subject.h"

#include "core/base/containers.h"
#include "core/scene/box.h"
#include "core/scene/ranking.h"

enum { PIECES = 12000, MOST_FLOORS = 8, CROWD = 10 };

// A piece is ground or backdrop if it is flat and FLOOR_RATIO times as large as all that is
// smaller, or of any shape and BACKDROP_RATIO times as large as a crowd.
static const double FLAT = 0.1, FLOOR_RATIO = 2, BACKDROP_RATIO = 8;
static const double TIMES[] = {0, 0.7, 1.5, 2.3, 3.1, 4.7};

static Box piece_box(const Table *table, const Piece *piece) {
    return piece->row == NO_ROW ? BOX_UNIT : shape_box(&table->rows[piece->row], &piece->frame);
}

typedef struct {
    const Table *table;
    Piece *met;
    Ranked *closed, *shapes;
} Survey;

static void meet(Survey *survey, Piece piece) {
    double size = box_longest(piece_box(survey->table, &piece));
    if (!(size < SHAPE_MAX_COORDINATE))
        return;
    bool shape = row_is_shape(&survey->table->rows[piece.row]);
    ranking_push(shape ? &survey->shapes : &survey->closed, size, arrcount(survey->met));
    arrput(survey->met, piece);
}

static void open_piece(Survey *survey, Piece piece, double time) {
    const Table *table = survey->table;
    const TableBody *body = table_choose_body(table, &table->rows[piece.row], piece.seed);
    for (uint32_t index = body->first_call; index < body->first_call + body->call_count; index++) {
        const TableCall *call = &table->calls[index];
        Affine frame;
        Tint tint;
        table_call_at(table, index, time, &frame, &tint);
        bool group = table->rows[call->row].kind == ROW_GROUP;
        meet(survey, (Piece){affine_compose(&piece.frame, &frame), call->row,
                             group ? piece.seed : lineage_seed(piece.seed, call->ordinal)});
    }
}

static bool is_flat(const Table *table, const Piece *piece) {
    Vec3 half = box_half(piece_box(table, piece));
    double thinnest = lesser(half.x, lesser(half.y, half.z));
    double middle = half.x + half.y + half.z - thinnest - vec_largest(half);
    return thinnest < FLAT * middle;
}

// Keeps all but the largest few shapes, if those dwarf the rest.
static void keep_subject(Subject *subject, Survey *survey) {
    Ranked largest[MOST_FLOORS];
    int count = 0;
    while (count < MOST_FLOORS && arrlen(survey->shapes))
        largest[count++] = ranking_pop(survey->shapes);
    for (size_t i = 0; i < arrlenu(survey->shapes); i++)
        arrput(survey->closed, survey->shapes[i]);
    Box rest = BOX_EMPTY;
    for (size_t i = 0; i < arrlenu(survey->closed); i++)
        rest = box_join(rest, piece_box(survey->table, &survey->met[survey->closed[i].item]));
    for (; count > 0; count--) {
        const Piece *piece = &survey->met[largest[count - 1].item];
        double ratio = largest[count - 1].key / box_longest(rest);
        if ((ratio > FLOOR_RATIO && is_flat(survey->table, piece)) ||
            (ratio > BACKDROP_RATIO && arrlen(survey->closed) >= CROWD))
            break;
        arrput(survey->closed, largest[count - 1]);
        rest = box_join(rest, piece_box(survey->table, piece));
    }
    for (size_t i = 0; i < arrlenu(survey->closed); i++)
        arrput(subject->pieces, survey->met[survey->closed[i].item]);
    subject->box = box_join(subject->box, rest);
}

Subject subject_find(const Table *table, TraceEnd node) {
    Subject subject = {table, NULL, BOX_EMPTY};
    size_t times = table->motions.record_count ? sizeof TIMES / sizeof *TIMES : 1;
    for (size_t i = 0; node.row != NO_ROW && i < times; i++) {
        Survey survey = {.table = table};
        meet(&survey, (Piece){AFFINE_IDENTITY, node.row, node.seed});
        while (arrlen(survey.closed) && arrlenu(survey.met) < PIECES / times)
            open_piece(&survey, survey.met[ranking_pop(survey.closed).item], TIMES[i]);
        keep_subject(&subject, &survey);
        arrfree(survey.met);
        arrfree(survey.closed);
        arrfree(survey.shapes);
    }
    if (!arrlen(subject.pieces) || !(box_longest(subject.box) > 0)) {
        arrput(subject.pieces, ((Piece){AFFINE_IDENTITY, NO_ROW, 0}));
        subject.box = box_join(subject.box, BOX_UNIT);
    }
    return subject;
}

void subject_finish(Subject *subject) {
    arrfree(subject->pieces);
}

double subject_support(const Subject *subject, Vec3 direction) {
    double most = -INFINITY;
    for (const Piece *piece = subject->pieces; piece <= &arrlast(subject->pieces); piece++) {
        Vec3 local = affine_pull_back(&piece->frame, direction);
        double reach = piece->row == NO_ROW
                           ? box_support(BOX_UNIT, local)
                           : shape_support(&subject->table->rows[piece->row], local);
        most = greater(most, reach + vec_dot(direction, piece->frame.origin));
    }
    return most;
}
