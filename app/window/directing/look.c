#include "app/window/directing/look.h"

PathKey look_copy_key(const PathKey *key) {
    PathKey copy = *key;
    copy.camera.at = address_copy(&key->camera.at);
    copy.written = address_copy(&key->written);
    copy.defines = key->defines ? g_strdupv(key->defines) : g_new0(char *, 1);
    return copy;
}

PathKey look_of_light(const Light *light) {
    return (PathKey){
        .sun = light->sun, .fog = light->fog, .exposure = light->exposure, .focus = light->focus};
}

PathKey look_of_path(const Path *path, const Scene *scene, double time) {
    Shot shot = {.lens.kind = LENS_DOME}; // which takes any angle
    (void)path_place(path, scene, time, 0, &shot, &(Error){0});
    PathKey look = look_of_light(&shot.light);
    look.defines = path_defines(path, time);
    return look;
}

static char **find_define(const PathKey *key, const char *name) {
    size_t length = strcspn(name, "=");
    for (char **define = key->defines; define && *define; define++)
        if (strncmp(*define, name, length) == 0 && (*define)[length] == '=')
            return define;
    return NULL;
}

const char *look_define(const PathKey *key, const char *name) {
    char **found = find_define(key, name);
    return found ? *found : NULL;
}

double look_define_number(const char *define) {
    double number = 0;
    return define && span_number(span_of(define + strcspn(define, "=") + 1), &number) ? number
                                                                                      : NAN;
}

void look_set_define(PathKey *key, const char *define) {
    char **place = find_define(key, define);
    if (!place) {
        size_t count = key->defines ? g_strv_length(key->defines) : 0;
        key->defines = g_renew(char *, key->defines, count + 2);
        place = &key->defines[count];
        place[0] = place[1] = NULL;
    }
    char *old = *place;
    *place = g_strdup(define);
    g_free(old);
}

static bool stands(unsigned standings, bool given, bool same) {
    return standings & (!given ? LOOK_ABSENT : same ? LOOK_SAME : LOOK_DIFFERENT);
}

static void keep_defines(PathKey *key, const PathKey *other, unsigned standings) {
    size_t kept = 0;
    for (size_t i = 0; key->defines && key->defines[i]; i++) {
        char *ours = g_steal_pointer(&key->defines[i]);
        const char *theirs = look_define(other, ours);
        bool same =
            g_strcmp0(ours, theirs) == 0 || look_define_number(ours) == look_define_number(theirs);
        if (stands(standings, theirs != NULL, same))
            key->defines[kept++] = ours;
        else
            g_free(ours);
    }
}

void look_keep(PathKey *key, const PathKey *other, unsigned standings) {
    key->sun.given &= stands(standings, other->sun.given,
                             vec_equal(key->sun.value, other->sun.value) &&
                                 key->sun.of_camera == other->sun.of_camera);
    key->fog.given &=
        stands(standings, other->fog.given,
               key->fog.value == other->fog.value && key->fog.distance == other->fog.distance);
    key->exposure.given &=
        stands(standings, other->exposure.given, key->exposure.value == other->exposure.value);
    key->focus.given &=
        stands(standings, other->focus.given, key->focus.value == other->focus.value);
    keep_defines(key, other, standings);
}

void look_fill(PathKey *key, const PathKey *from) {
    key->sun = key->sun.given ? key->sun : from->sun;
    key->fog = key->fog.given ? key->fog : from->fog;
    key->exposure = key->exposure.given ? key->exposure : from->exposure;
    key->focus = key->focus.given ? key->focus : from->focus;
    for (char **define = from->defines; define && *define; define++)
        if (!look_define(key, *define))
            look_set_define(key, *define);
}

// They end a line, so they are what a key has beyond the same key without them.
char *look_format(const Scene *scene, const PathKey *key) {
    g_auto(PathKey) plain = {.camera = {.target = {0, 0, -1}, .up = CAMERA_DEFAULT_UP}};
    g_autofree char *without = g_strchomp(path_key_format(scene, &plain));
    look_fill(&plain, key);
    g_autofree char *with = g_strchomp(path_key_format(scene, &plain));
    return g_strdup(with + strlen(without));
}
