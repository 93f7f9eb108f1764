#include "core/visibility/fault.h"

#include <stddef.h>

const char *const FAULT_NAMES[] = {
    "none",       "no-history",      "no-levels",       "no-pool",  "no-evidence",
    "no-pyramid", "no-reprojection", "wrong-transform", "no-sweep", NULL};

unsigned fault_add(unsigned faults, int name) {
    static const unsigned FLAGS[] = {0,
                                     FAULT_NO_LEVELS | FAULT_NO_POOL,
                                     FAULT_NO_LEVELS,
                                     FAULT_NO_POOL,
                                     FAULT_NO_EVIDENCE,
                                     FAULT_NO_PYRAMID,
                                     FAULT_NO_REPROJECTION,
                                     FAULT_WRONG_TRANSFORM,
                                     FAULT_NO_SWEEP};
    return name == 0 ? 0 : faults | FLAGS[name];
}
