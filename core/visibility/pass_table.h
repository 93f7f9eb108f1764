// Every pass that finds what is visible, with what it reads and writes.
#pragma once

#include "core/gl/passes.h"

typedef enum {
    PASS_ANIMATE,

    PASS_RAYS,
    PASS_REDUCE,
    PASS_LIST_OWNED,
    PASS_SURVEY,
    PASS_PEEL,
    PASS_ERASE_DEPTHS,

    PASS_DRAW_POINTS,
    PASS_CULL_CHILDREN,
    PASS_STORE_CHILDREN,
    PASS_BREAK_TIES,
    PASS_RESOLVE,

    PASS_REPROJECT,
    PASS_LINK_PARENTS,
    PASS_FOLLOW_PARENTS,
    PASS_CLASSIFY,
    PASS_MARK_DOUBTS,
    PASS_LIST_RAYS,
    PASS_TRACE_RAYS,
    PASS_SCATTER,

    PASS_RENEW,
    PASS_COMPACT,
    PASS_BIN_ROOTS,
    PASS_WALK_RAYS,
    PASS_LIST_SOLIDS,
    VISIBILITY_PASSES
} PassId;

extern const Pass PASSES[VISIBILITY_PASSES];
