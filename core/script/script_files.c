#include "core/script/script_files.h"

#include <unistd.h>

#include "core/base/files/output.h"
#include "core/base/files/pfm_file.h"
#include "core/base/files/png_file.h"

static char *failure_name(const ScriptDesc *desc, const Step *step, FailureRole role) {
    static const char *const ROLES[FAILURE_ROLES] = {"frame", "reference", "difference"};
    return g_strdup_printf("%s/%s-%d-%s.png", desc->failure_folder, desc->failure_stem, step->line,
                           ROLES[role]);
}

// Tells the lines of all scripts apart.
static int64_t serial(const ScriptDesc *desc, int line) {
    return (int64_t)desc->index << 32 | line;
}

static bool guard_golden(const ScriptDesc *desc, const Step *step, int frame_line, Error *err) {
    if (!desc->update)
        return guard_read(desc->guard, step->name, "a golden file", err);
    bool of_depths = step->measure == MEASURE_DEPTH;
    const char *writer = of_depths ? "'expect depth'" : "'expect image'";
    return guard_write(desc->guard, step->name, writer, serial(desc, frame_line), err) &&
           guard_check_format(step->name, writer, of_depths ? ".pfm" : ".png", err);
}

static bool guard_failures(const ScriptDesc *desc, const Step *step, Error *err) {
    for (FailureRole role = 0; role < FAILURE_ROLES; role++) {
        g_autofree char *name = failure_name(desc, step, role);
        if (!guard_write(desc->guard, name, "--failures", serial(desc, step->line), err))
            return false;
    }
    return true;
}

// A stream takes one table after another.
static bool guard_table(const ScriptDesc *desc, const Step *step, Error *err) {
    int64_t table = output_is_stream(step->name) ? 0 : serial(desc, step->line);
    return guard_write(desc->guard, step->name, "'measure'", table, err) &&
           guard_check_format(step->name, "'measure'", ".csv", err);
}

bool script_files_guard(const ScriptDesc *desc, const Step *step, int frame_line, Error *err) {
    if (step->kind == STEP_EXPECT && !step_expects(step, OF_SCENE) &&
        !guard_failures(desc, step, err))
        return false;
    if (!step->name)
        return true;
    if (step->kind == STEP_SCENE || step->kind == STEP_FLY)
        return guard_read(desc->guard, step->name, step->kind == STEP_FLY ? "a path" : "a scene",
                          err);
    if (step->kind == STEP_ENVIRONMENT)
        return guard_read(desc->guard, step->name, "an environment", err);
    if (step->kind == STEP_MEASURE)
        return guard_table(desc, step, err);
    return !step_expects(step, AGAINST_GOLDEN) || guard_golden(desc, step, frame_line, err);
}

bool script_files_read_golden(const Step *step, Picture *golden, Error *err) {
    *golden = (Picture){0};
    if (step->measure == MEASURE_DEPTH ? pfm_file_read(step->name, golden, err)
                                       : png_file_read(step->name, golden, err))
        return true;
    return access(step->name, F_OK) != 0 &&
           error_input(err, "%s; 'thicket check --update' writes it", err->message);
}

static bool write_picture(const ScriptDesc *desc, const char *path, const Picture *picture,
                          bool depths, Error *err) {
    g_mutex_lock(desc->writing);
    bool ok = output_make_folders(path, err) && (depths ? pfm_file_write(path, picture, err)
                                                        : png_file_write(path, picture, NULL, err));
    g_mutex_unlock(desc->writing);
    return ok;
}

bool script_files_write_golden(const ScriptDesc *desc, const Step *step, const Picture *frame,
                               Error *err) {
    return write_picture(desc, step->name, frame, step->measure == MEASURE_DEPTH, err);
}

bool script_files_write_failure(const ScriptDesc *desc, const Step *step, FailureRole role,
                                const Picture *picture, Error *err) {
    g_autofree char *name = failure_name(desc, step, role);
    return write_picture(desc, name, picture, false, err);
}

bool script_files_write_table(const ScriptDesc *desc, const Step *step, const char *text,
                              Error *err) {
    g_mutex_lock(desc->writing);
    bool ok =
        output_make_folders(step->name, err) && output_save(step->name, text, strlen(text), err);
    g_mutex_unlock(desc->writing);
    return ok;
}
