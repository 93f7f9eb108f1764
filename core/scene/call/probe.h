// Tells what may change about a call that differs among its nodes, or with time.
#pragma once

#include "core/scene/call/site.h"
#include "core/scene/table/table.h"

enum { PROBES = 3 };

// Gives the call's matrix with its operands at other values that they take, as far as they have one
// of the USES_ flags `moving`. What is alike in all of these and at `time` never changes. False,
// with nothing given, if no matrix of the call has those flags.
bool site_probe(const Grammar *grammar, CallSite site, uint32_t moving, double time,
                Affine probes[PROBES]);

// All the values of the variables that such a call meets.
void site_variables(CallSite site, uint32_t moving, Interval variables[VARIABLES]);

// The site of a node that might make the call. `seed` is the callee's, and picks the position.
CallSite motion_sample(const Motion *motion, uint32_t seed);
// The matrix of a call that varies, at such a site and at time 0.
Affine table_sample_call(const Table *table, const TableCall *call, uint32_t number);
