#include "app/window/directing/revision.h"

#include <stdio.h>

#include "app/window/directing/lines.h"

enum { MOST_ROUNDS = 100 };

static bool has_words(const Source *source) {
    for (Span line = {0}, word; source_next_line(source, &line);)
        if (span_next_word(&(Span){line.at, line.length}, &word))
            return true;
    return false;
}

bool revision_parse(const char *name, const GString *text, Path **path, Error *err) {
    *path = NULL;
    Source source;
    if (!source_init(&source, name, text->str, text->len, err))
        return false;
    bool blank = !has_words(&source);
    source_finish(&source);
    if (!blank)
        *path = path_parse(name, text->str, text->len, err);
    return blank || *path;
}

typedef struct {
    const Revision *revision;
    Studio *studio;
    const Path *old;
    GString *text;
    Revised *revised;
} Reviser;

static PathKey old_look(const Reviser *reviser, double time) {
    return reviser->old ? look_of_path(reviser->old, reviser->studio->scene, time) : (PathKey){0};
}

static void note_lost(Reviser *reviser, const PathKey *look) {
    char *lost = reviser->revised->lost;
    size_t size = sizeof reviser->revised->lost;
    const char *define = look->defines ? *look->defines : NULL;
    if (look->sun.given)
        g_strlcpy(lost, "a path cannot change between a sun and a lamp or an environment", size);
    else if (look->focus.given)
        g_strlcpy(lost, "a path cannot switch depth of field on or off", size);
    else if (define)
        (void)snprintf(lost, size, "%.*s is no slider, so all keys must define it, or none",
                       (int)MIN(strcspn(define, "="), 32), define);
}

// A part that the other keys could not be shielded from.
static void drop_what_would_spread(Reviser *reviser, PathKey *key) {
    if (!reviser->old || path_key_count(reviser->old) == (reviser->revision->removed ? 1 : 0))
        return;
    g_auto(PathKey) possible = old_look(reviser, 0);
    possible.camera = key->camera;
    possible.camera.at = (Address){0};
    studio_complete(reviser->studio, &possible, key);
    g_auto(PathKey) lost = look_copy_key(key);
    look_keep(&lost, &possible, LOOK_ABSENT);
    note_lost(reviser, &lost);
    look_keep(key, &lost, LOOK_ABSENT);
}

// What ran through a key, and still has that value, goes on running through it.
static void drop_what_runs_through(const Reviser *reviser, PathKey *key) {
    const PathKey *removed = reviser->revision->removed;
    g_auto(PathKey) passing = old_look(reviser, removed->time);
    look_keep(&passing, removed, LOOK_ABSENT);
    look_keep(key, &passing, LOOK_ABSENT | LOOK_DIFFERENT);
}

static void change_lines(Reviser *reviser) {
    const Revision *revision = reviser->revision;
    if (revision->removed && revision->added_count == 0)
        lines_delete(reviser->text, revision->removed->line);
    for (size_t i = 0; i < revision->added_count; i++) {
        g_auto(PathKey) key = look_copy_key(&revision->added[i]);
        drop_what_would_spread(reviser, &key);
        if (revision->removed)
            drop_what_runs_through(reviser, &key);
        g_autofree char *line = studio_format(reviser->studio, &key);
        if (revision->removed)
            lines_replace(reviser->text, revision->removed->line, g_strchomp(line));
        else
            lines_append(reviser->text, line);
    }
}

static const PathKey *added_at(const Revision *revision, double time) {
    for (size_t i = 0; i < revision->added_count; i++)
        if (revision->added[i].time == time)
            return &revision->added[i];
    return NULL;
}

// Writes into a key's line whatever it should show and does not. Returns whether there was any.
static bool pin(Reviser *reviser, const Path *path, const PathKey *key) {
    const Scene *scene = reviser->studio->scene;
    const PathKey *added = added_at(reviser->revision, key->time);
    g_auto(PathKey) shown = look_of_path(path, scene, key->time);
    g_auto(PathKey) before = added ? (PathKey){0} : old_look(reviser, key->time);
    g_auto(PathKey) wanted = look_copy_key(key);
    look_fill(&wanted, added ? added : &before);
    studio_complete(reviser->studio, &wanted, &shown);

    g_auto(PathKey) forced = look_copy_key(&shown);
    look_keep(&forced, &wanted, LOOK_ABSENT);
    note_lost(reviser, &forced);

    look_keep(&wanted, key, LOOK_ABSENT);
    look_keep(&wanted, &shown, added ? LOOK_DIFFERENT : LOOK_DIFFERENT | LOOK_ABSENT);
    g_autofree char *words = look_format(scene, &wanted);
    if (!*words)
        return false;
    lines_extend(reviser->text, key->line, words);
    reviser->revised->extended += !added;
    return true;
}

static bool has_defines(const Path *path) {
    g_auto(GStrv) defines = path_defines(path, 0);
    return *defines != NULL;
}

bool revision_apply(const Revision *revision, Studio *studio, const char *name, Path *old,
                    GString *text, Revised *revised, Error *err) {
    *revised = (Revised){0};
    Reviser reviser = {revision, studio, old, text, revised};
    // Only to learn which defines are rounded: this change may be the one that mends the path.
    if (old && has_defines(old))
        (void)studio_check(studio, old, &(Error){0});
    change_lines(&reviser);
    // A key that is pinned bends the way to its neighbours, so it goes on until none has moved.
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Path *path = NULL;
        if (!revision_parse(name, text, &path, err))
            return false;
        if (path)
            path_forget_marks(path); // of those that have moved, each is mended in its turn
        bool ok = !path || studio_check(studio, path, err), pinned = false;
        for (size_t i = 0; path && i < path_key_count(path); i++)
            pinned |= pin(&reviser, path, path_key(path, i));
        if (ok && !pinned)
            revised->path = path;
        else
            path_destroy(path);
        if (!pinned)
            return ok;
    }
    return error_input(err, "the other keys of '%s' cannot be kept as they look", name);
}
