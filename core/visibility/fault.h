// Flags that each break one part of the method, to show that the part is needed.
#pragma once

typedef enum {
    FAULT_NO_LEVELS = 1 << 0, // of history buffers
    FAULT_NO_POOL = 1 << 1,
    FAULT_NO_EVIDENCE = 1 << 2,
    FAULT_NO_PYRAMID = 1 << 3,
    FAULT_NO_REPROJECTION = 1 << 4,
    FAULT_WRONG_TRANSFORM = 1 << 5,
    FAULT_NO_SWEEP = 1 << 6, // of a settled frame
} TreeFault;

extern const char *const FAULT_NAMES[]; // NULL ends them

// `faults` with those of a name, by its index, added. The first name, "none", clears them.
unsigned fault_add(unsigned faults, int name);
