// stb_ds cannot report a failed allocation, so the program compiles it with one that ends the run.
// These definitions take the place of the shared library's.
#include <stdlib.h>
#include <unistd.h>

#include "app/report.h"

static void *grow_or_exit(void *block, size_t bytes) {
    void *grown = realloc(block, bytes);
    if (grown)
        return grown;
    Error err = {0};
    error_out_of_memory(&err);
    report_error(&err);
    _exit((int)err.kind); // other threads may be running
}

#define STBDS_REALLOC(context, block, bytes) grow_or_exit(block, bytes)
#define STBDS_FREE(context, block) free(block)
#define STB_DS_IMPLEMENTATION
#include <stb_ds.h>
