// `thicket export`: a scene's objects as a file for other programs.
#include "core/scene/export.h"
#include "app/commands.h"
#include "core/base/output.h"

static void write_file(const Options *options, const Scene *scene, ExportFormat format,
                       Error *err) {
    Output out;
    if (!output_open(&out, options->output, err))
        return;
    if (export_write(scene, options->framing.time, format, out.stream, err))
        output_commit(&out, err);
    else
        output_abandon(&out);
}

int command_export(const Options *options, Error *err) {
    ExportFormat format = EXPORT_CSV;
    if (!options->output)
        error_input(err, "export needs -o FILE, ending in .csv, .obj or .ply");
    else
        export_format(options->output, &format, err);
    Scene *scene = err->kind ? NULL : options_load_scene(options, true, err);
    if (scene && export_check_size(scene, err))
        write_file(options, scene, format, err);
    scene_destroy(scene);
    return (int)err->kind;
}
