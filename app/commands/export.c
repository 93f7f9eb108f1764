// thicket export: a scene's objects as a file for other programs.
#include <unistd.h>

#include "app/commands/commands.h"
#include "core/base/files/output.h"
#include "core/scene/export/export.h"

static void remove_unfinished(void *path) {
    if (path)
        (void)unlink(path);
}

bool command_export(Job *job, Error *err) {
    const Options *options = &job->options;
    ExportFormat format = EXPORT_CSV;
    if (!options->output)
        return error_input(err, "export needs -o FILE, ending in .csv, .obj, .ply or .str");
    if (!guard_write(&job->guard, options->output, "-o", 0, err) ||
        !export_format(options->output, &format, err))
        return false;
    job->scene = options_load_scene(options, options->operands[0], true, &job->guard, err);
    Output out;
    if (!job->scene || !export_check(job->scene, format, err) ||
        !output_open(&out, options->output, err))
        return false;
    g_autofree char *unfinished = g_strdup(out.temporary); // a copy, since another thread reads it
    interrupt_set_tidy(job->interrupt, remove_unfinished, unfinished);
    bool ok = export_write(job->scene, options->framing.time, format, out.stream, err) &&
              output_commit(&out, err);
    output_abandon(&out);
    interrupt_set_tidy(job->interrupt, NULL, NULL);
    return ok;
}
