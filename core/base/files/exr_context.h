// What the users of OpenEXR's C library share.
#pragma once

#include <glib.h>
#include <openexr.h>

#include "core/base/error.h"

// The library reports its faults to a callback, which is given nothing of ours to put them in.
static inline void exr_context_ignore(exr_const_context_t file, exr_result_t code,
                                      const char *message) {
    (void)file, (void)code, (void)message;
}

// A context made with these prints nothing, and makes no attempt to mend a damaged file.
static inline exr_context_initializer_t exr_context_quiet(void) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = exr_context_ignore;
    setup.flags =
        EXR_CONTEXT_FLAG_SILENT_HEADER_PARSE | EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    return setup;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(exr_context_t, exr_finish)
