#include "core/view/path/path.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    path_destroy(path_parse("fuzz.path", (const char *)data, size, &err));
    return 0;
}
