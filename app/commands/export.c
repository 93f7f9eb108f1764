// `thicket export`: a scene's objects as a file for other programs.
#include <string.h>
#include <unistd.h>

#include "app/commands/commands.h"
#include "app/interrupt.h"
#include "core/base/files/output.h"
#include "core/scene/export/export.h"

static void remove_unfinished(void *path) {
    (void)unlink(path);
}

static void write_file(const Options *options, const Scene *scene, ExportFormat format,
                       Error *err) {
    Output out;
    if (!output_open(&out, options->output, err))
        return;
    char unfinished[PATH_MAX]; // a copy, since another thread reads it
    memcpy(unfinished, out.temporary, PATH_MAX);
    Interrupt interrupt;
    if (interrupt_watch(&interrupt, remove_unfinished, unfinished, err)) {
        if (export_write(scene, options->framing.time, format, out.stream, err))
            output_commit(&out, err);
        interrupt_finish(&interrupt);
    }
    output_abandon(&out);
}

int command_export(const Options *options, Error *err) {
    ExportFormat format = EXPORT_CSV;
    Guard guard = {0};
    Scene *scene = NULL;
    if (!options->output)
        error_input(err, "export needs -o FILE, ending in .csv, .obj or .ply");
    else if (guard_write(&guard, options->output, "-o", 0, err) &&
             export_format(options->output, &format, err))
        scene = options_load_scene(options, options->operands[0], true, &guard, err);
    if (scene && export_check_size(scene, err))
        write_file(options, scene, format, err);
    scene_destroy(scene);
    guard_finish(&guard);
    return (int)err->kind;
}
