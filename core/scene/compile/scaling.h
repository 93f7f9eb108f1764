// The scale and shear with which a state lies in the world. A sphere needs them to be round there,
// and the size limits to drop calls.
//
// Followed finely, each size is a state of its own, and the graph applies the limits. Followed
// coarsely, a state has only a range of sizes: the graph drops what no node of it keeps, and the
// engines test each node.
#pragma once

#include "core/scene/call/call.h"
#include "core/scene/call/probe.h"

// A matrix's scale and shear, rounded. Turning or mirroring the matrix does not change it.
typedef struct {
    int64_t lengths[3], angles[3];
} Gram;

typedef struct {
    Affine matrix;         // from a state's frame to the world, without the origin
    Affine probes[PROBES]; // the same in other nodes and at other times; see probe.h
    Interval stretch;      // if coarse: holds the factor by which any node lengthens any vector
    // The statement from which on `matrix` no longer has every node's shape, or GRAMMAR_NONE.
    uint32_t misshapen;
    bool lost; // as there were too many shapes; no later call can put that right
} Scaling;

typedef struct {
    Gram gram;
    uint64_t probes; // a digest
    Interval stretch;
} ScalingKey;

// The array and the maps are stb_ds's.
typedef struct {
    const Grammar *grammar;
    double time;
    bool coarse;
    bool sizes_move; // a size that is followed finely differs among nodes, or with time
    Scaling *list;   // the first is that of the top level
    struct {
        ScalingKey key;
    } * known; // beside `list`
    struct {
        ScalingKey key;
    } * shapes; // if coarse
    struct {
        uint32_t key; // an operand in which every node has its own `rand`
        Interval value;
    } * ranges;
} Scalings;

Scalings scalings_create(const Grammar *grammar, double time, bool coarse);
void scalings_finish(Scalings *scalings);

typedef struct {
    CallSite site;
    uint32_t moving; // see key_moving_uses()
    Affine matrix;   // of the site alone
    bool round;      // a sphere may lie below, or be the callee
    bool recurs;     // the callee may lead back to the caller
} ScaledCall;

// Turns the index of the caller's scaling into the callee's, unless a size limit drops the call.
CallFate scalings_follow(Scalings *scalings, const ScaledCall *call, uint32_t *index);
// Whether all calls of a statement leave the first scaling as it is.
bool scalings_stay_even(const Scalings *scalings, const Statement *call);
// Whether following them coarsely could do with fewer states.
bool scalings_could_coarsen(const Scalings *scalings);
