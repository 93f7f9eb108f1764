#include "app/window/file_watch.h"

static struct stat look(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool same(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

Watch watch_start(const char *path) {
    struct stat status = look(path);
    return (Watch){.loaded = status, .seen = status};
}

bool watch_changed(Watch *watch, const char *path, double now) {
    if (now - watch->looked_at < WATCH_INTERVAL_SECONDS)
        return false;
    struct stat before = watch->seen;
    watch->seen = look(path);
    watch->looked_at = now;
    // A file that is gone is most likely about to come back under an editor's rename.
    return watch->seen.st_ino != 0 && same(&watch->seen, &before) &&
           !same(&watch->seen, &watch->loaded);
}
