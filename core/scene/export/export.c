#include "core/scene/export/export.h"

#include <errno.h>
#include <inttypes.h>
#include <stb_sprintf.h>
#include <string.h>

#include "core/grammar/plant/word_text.h"
#include "core/scene/export/mesh.h"
#include "core/scene/export/objects.h"

// PLY states its counts first and lists all corners before any face, so it takes three passes.
typedef enum { PASS_COUNT, PASS_CSV, PASS_OBJ, PASS_PLY_CORNERS, PASS_PLY_FACES } Pass;

typedef struct {
    Pass pass;
    FILE *out;
    uint64_t corners, faces;
} Exporter;

bool export_format(const char *path, ExportFormat *format, Error *err) {
    const char *dot = strcmp(path, "-") == 0 ? ".csv" : strrchr(path, '.');
    int found = span_find(span_of(dot ? dot : ""),
                          (const char *const[]){".csv", ".obj", ".ply", ".str", NULL});
    if (found < 0)
        return error_input(
            err, "cannot tell the format of '%s': end it in .csv, .obj, .ply or .str", path);
    *format = (ExportFormat)found;
    return true;
}

bool export_check(const Scene *scene, ExportFormat format, Error *err) {
    const SceneSummary *summary = &scene->summary;
    if (format == EXPORT_WORD)
        return scene->grammar->plant ||
               error_input(err,
                           "a .str file holds the word of an L-system, and this is EisenScript");
    if (summary->objects <= EXPORT_MAX_OBJECTS)
        return true;
    char count[64] = "endlessly many";
    if (summary->counted)
        (void)snprintf(count, sizeof count, "%.0f", summary->objects);
    else if (!summary->endless)
        (void)snprintf(count, sizeof count, "about 10^%.1f", summary->log10_objects);
    return error_input(
        err, "the scene has %s objects, and the limit for export is %d; cut it with %s", count,
        EXPORT_MAX_OBJECTS,
        scene->grammar->plant ? "-D iterations=N"
                              : "a lower maxdepth on its rules, 'set minsize' or 'set maxobjects'");
}

static void put_numbers(FILE *out, char separator, const double *numbers, int count, int digits) {
    for (int i = 0; i < count; i++) {
        char text[40] = {separator};
        stbsp_snprintf(text + 1, sizeof text - 1, "%.*g", digits, numbers[i] + 0.0);
        (void)fputs(text, out);
    }
}

static void put_row(FILE *out, const SceneObject *object, const double *rgba) {
    const Vec3 *p = object->rule->corners;
    Vec3 c = affine_point(&object->here.matrix,
                          object->rule->primitive == PRIMITIVE_TRIANGLE
                              ? vec_scale(vec_add(vec_add(p[0], p[1]), p[2]), 1.0 / 3)
                              : (Vec3){0.5, 0.5, 0.5});
    const Vec3 *a = object->here.matrix.axis;
    (void)fputs(PRIMITIVES[object->rule->primitive].name, out);
    put_numbers(out, ',', (double[]){c.x, c.y, c.z}, 3, 12);
    put_numbers(out, ',', rgba, 4, 6);
    put_numbers(out, ',',
                (double[]){a[0].x, a[1].x, a[2].x, a[0].y, a[1].y, a[2].y, a[0].z, a[1].z, a[2].z},
                9, 9);
    (void)fputc('\n', out);
}

static void put_corner(const Exporter *exporter, Vec3 p, const double *rgba) {
    if (exporter->pass == PASS_OBJ) {
        (void)fputc('v', exporter->out);
        put_numbers(exporter->out, ' ', (double[]){p.x, p.y, p.z}, 3, 9);
        put_numbers(exporter->out, ' ', rgba, 3, 4);
        (void)fputc('\n', exporter->out);
    } else if (exporter->pass == PASS_PLY_CORNERS) {
        char line[128];
        stbsp_snprintf(line, sizeof line, "%.9g %.9g %.9g %.0f %.0f %.0f %.0f\n", p.x, p.y, p.z,
                       rgba[0] * 255, rgba[1] * 255, rgba[2] * 255, rgba[3] * 255);
        (void)fputs(line, exporter->out);
    }
}

static void put_face(const Exporter *exporter, const Face *face) {
    bool obj = exporter->pass == PASS_OBJ;
    if (!obj && exporter->pass != PASS_PLY_FACES)
        return;
    (void)fputc(obj ? " plff"[face->count] : '0' + face->count, exporter->out);
    for (int i = 0; i < face->count; i++)
        (void)fprintf(exporter->out, " %" PRIu64,
                      exporter->corners + (uint64_t)face->corners[i] + obj);
    (void)fputc('\n', exporter->out);
}

static bool put_object(void *context, const SceneObject *object, Error *err) {
    Exporter *exporter = context;
    if (object->rule->primitive == PRIMITIVE_JOINT)
        return true;
    Rgb rgb = color_to_rgb(object->here.color);
    double rgba[4] = {rgb.red, rgb.green, rgb.blue, color_to_hsva(object->here.color).alpha};
    if (exporter->pass == PASS_CSV) {
        put_row(exporter->out, object, rgba);
    } else {
        Mesh mesh;
        mesh_of_object(object, &mesh);
        for (int i = 0; i < mesh.corner_count; i++)
            put_corner(exporter, mesh.corners[i], rgba);
        for (int i = 0; i < mesh.face_count; i++)
            put_face(exporter, &mesh.faces[i]);
        exporter->corners += (uint64_t)mesh.corner_count;
        exporter->faces += (uint64_t)mesh.face_count;
    }
    return !ferror(exporter->out) || error_machine(err, "cannot write: %s", strerror(errno));
}

static bool run_pass(const Scene *scene, double time, Exporter *exporter, Pass pass, Error *err) {
    *exporter = (Exporter){.pass = pass, .out = exporter->out};
    // The count of a weighted scene is an estimate, which chance may pass.
    ObjectsDesc desc = {time, 4ULL * EXPORT_MAX_OBJECTS, exporter, put_object};
    return scene_each_object(scene, &desc, err);
}

bool export_write(const Scene *scene, double time, ExportFormat format, FILE *out, Error *err) {
    Exporter exporter = {.out = out};
    if (format == EXPORT_WORD)
        return word_text_write(scene->grammar, out, err);
    if (format == EXPORT_CSV)
        (void)fputs("kind,x,y,z,r,g,b,a,m00,m01,m02,m10,m11,m12,m20,m21,m22\n", out);
    if (format != EXPORT_PLY)
        return run_pass(scene, time, &exporter, format == EXPORT_CSV ? PASS_CSV : PASS_OBJ, err);
    if (!run_pass(scene, time, &exporter, PASS_COUNT, err))
        return false;
    (void)fprintf(out,
                  "ply\nformat ascii 1.0\nelement vertex %" PRIu64 "\nproperty float x\n"
                  "property float y\nproperty float z\nproperty uchar red\nproperty uchar green\n"
                  "property uchar blue\nproperty uchar alpha\nelement face %" PRIu64 "\n"
                  "property list uchar uint vertex_indices\nend_header\n",
                  exporter.corners, exporter.faces);
    return run_pass(scene, time, &exporter, PASS_PLY_CORNERS, err) &&
           run_pass(scene, time, &exporter, PASS_PLY_FACES, err);
}
