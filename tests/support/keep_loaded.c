// Linked into sanitized programs only. A driver that is unloaded takes its globals with it, and
// LeakSanitizer would report all that they point to.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
