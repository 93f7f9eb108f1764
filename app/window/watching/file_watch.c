#include "app/window/watching/file_watch.h"

#include <glib.h>
#include <stb_ds.h>

static struct stat look(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool same(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static const WatchedFile *find(const FileWatch *watch, const char *path) {
    for (size_t i = 0; watch && i < arrlenu(watch->files); i++)
        if (strcmp(watch->files[i].path, path) == 0)
            return &watch->files[i];
    return NULL;
}

WatchedFile file_watch_add(FileWatch *watch, const char *path, const FileWatch *earlier) {
    const WatchedFile *known = find(earlier, path);
    struct stat status = known ? known->loaded : look(path);
    if (!find(watch, path))
        arrput(watch->files, ((WatchedFile){g_intern_string(path), status, status}));
    return *find(watch, path);
}

bool file_watch_is_current(const WatchedFile *file) {
    struct stat now = look(file->path);
    return same(&now, &file->loaded);
}

void file_watch_restart(FileWatch *watch) {
    for (size_t i = 0; i < arrlenu(watch->files); i++)
        watch->files[i].loaded = look(watch->files[i].path);
}

bool file_watch_changed(FileWatch *watch, double now) {
    if (now - watch->looked_at < FILE_WATCH_INTERVAL_SECONDS)
        return false;
    watch->looked_at = now;
    bool changed = false;
    for (size_t i = 0; i < arrlenu(watch->files); i++) {
        WatchedFile *file = &watch->files[i];
        struct stat before = file->seen;
        file->seen = look(file->path);
        // A file that is gone is most likely about to come back under an editor's rename.
        changed |= file->seen.st_ino != 0 && same(&file->seen, &before) &&
                   !same(&file->seen, &file->loaded);
    }
    return changed;
}
