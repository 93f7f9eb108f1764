#include "core/base/files/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool fail(const Output *out, Error *err) {
    if (strcmp(out->name, "-") == 0)
        return error_machine(err, "cannot write to standard output: %s", strerror(errno));
    return error_machine(err, "cannot write '%s': %s", out->name, strerror(errno));
}

// The open descriptor that a name stands for, or -1. Opening it afresh would lose its position.
static int named_descriptor(const char *path) {
    static const char *const FOLDERS[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "-") == 0)
        return STDOUT_FILENO;
    for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS; i++)
        if (strncmp(path, FOLDERS[i], strlen(FOLDERS[i])) == 0)
            return (int)strtol(path + strlen(FOLDERS[i]), NULL, 10);
    return -1;
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static bool set_tail(char path[PATH_MAX], size_t kept, const char *tail) {
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", tail) < PATH_MAX - kept;
}

// realpath() will not do: the last link may point to a file that does not exist yet.
static bool find_target(Output *out, const char *path) {
    *out = (Output){0};
    if (!set_tail(out->name, 0, path) || !set_tail(out->target, 0, path))
        return false;
    for (int hop = 0; hop < MOST_LINKS; hop++) {
        char link[PATH_MAX] = {0};
        if (named_descriptor(out->target) >= 0 || readlink(out->target, link, PATH_MAX - 1) < 0)
            return true;
        if (!set_tail(out->target, link[0] == '/' ? 0 : folder_length(out->target), link))
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool is_stream(const Output *out) {
    struct stat status;
    return named_descriptor(out->target) >= 0 ||
           (stat(out->target, &status) == 0 && !S_ISREG(status.st_mode) &&
            !S_ISDIR(status.st_mode));
}

static int open_in_place(const Output *out) {
    int descriptor = named_descriptor(out->target);
    return descriptor >= 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
                           : open(out->target, O_WRONLY | O_CLOEXEC);
}

static int open_temporary(Output *out) {
    // A rename would get past what this refuses: a folder, or a file that is read-only.
    int old = open(out->target, O_WRONLY | O_CLOEXEC);
    if (old < 0 && (errno != ENOENT || !out->target[0]))
        return -1;
    struct stat status;
    bool replaces = old >= 0 && fstat(old, &status) == 0;
    if (old >= 0)
        (void)close(old);

    unsigned long long noise = 0;
    char tail[64];
    (void)!getrandom(&noise, sizeof noise, 0);
    (void)snprintf(tail, sizeof tail, ".thicket-%016llx.part", noise);
    memcpy(out->temporary, out->target, PATH_MAX);
    int descriptor = set_tail(out->temporary, folder_length(out->target), tail)
                         ? open(out->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)
                         : -1;
    if (descriptor < 0)
        out->temporary[0] = '\0';
    else if (replaces)
        (void)fchmod(descriptor, status.st_mode & 0777);
    return descriptor;
}

bool output_open(Output *out, const char *path, Error *err) {
    if (!find_target(out, path))
        return fail(out, err);
    int descriptor = is_stream(out) ? open_in_place(out) : open_temporary(out);
    if (descriptor < 0)
        return fail(out, err);
    out->stream = fdopen(descriptor, "wb");
    if (out->stream)
        return true;
    fail(out, err);
    (void)close(descriptor);
    output_abandon(out);
    return false;
}

bool output_write(Output *out, const void *bytes, size_t length, Error *err) {
    return fwrite(bytes, 1, length, out->stream) == length || fail(out, err);
}

bool output_flush(Output *out, Error *err) {
    return (fflush(out->stream) == 0 && !ferror(out->stream)) || fail(out, err);
}

bool output_commit(Output *out, Error *err) {
    bool replaces = out->temporary[0];
    bool ok = output_flush(out, err);
    // Without this, a power cut could leave the new name on an empty file.
    if (ok && replaces && fsync(fileno(out->stream)) != 0)
        ok = fail(out, err);
    if (fclose(out->stream) != 0 && ok)
        ok = fail(out, err);
    out->stream = NULL;
    if (ok && replaces && rename(out->temporary, out->target) != 0)
        ok = fail(out, err);
    if (ok)
        out->temporary[0] = '\0';
    output_abandon(out);
    return ok;
}

void output_abandon(Output *out) {
    if (out->stream)
        (void)fclose(out->stream);
    if (out->temporary[0])
        (void)unlink(out->temporary);
    out->stream = NULL;
    out->temporary[0] = '\0';
}

bool output_save(const char *path, const void *bytes, size_t length, Error *err) {
    Output out;
    bool ok = output_open(&out, path, err) && output_write(&out, bytes, length, err) &&
              output_commit(&out, err);
    output_abandon(&out);
    return ok;
}

bool output_is_stream(const char *path) {
    Output out;
    return find_target(&out, path) && is_stream(&out);
}

bool output_probe(const char *path, Error *err) {
    if (output_is_stream(path))
        return true;
    Output out;
    bool ok = output_open(&out, path, err);
    output_abandon(&out);
    return ok;
}

bool output_make_folders(const char *path, Error *err) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           error_machine(err, "cannot make the folder '%s': %s", folder, strerror(errno));
}
