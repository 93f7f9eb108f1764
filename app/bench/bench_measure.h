// Flies one case of `thicket bench`, times its live frames and compares them with the reference.
#pragma once

#include <jansson.h>

#include "app/bench/bench_cases.h"
#include "app/options/options.h"

// Returns the case's entry in the report of --json, or NULL.
json_t *bench_measure(const BenchCase *bench, Context *context, const Options *options, Size size,
                      Error *err);
