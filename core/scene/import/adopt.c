#include "core/scene/import/adopt.h"

#include <glib.h>
#include <string.h>

#include "core/base/digest.h"

static void add_file(Grammar *grammar, const char *path, const char *role, uint64_t digest) {
    FOR_EACH_OF (const NamedFile, file, grammar->files, 0, arrlenu(grammar->files))
        if (file->digest == digest && strcmp(grammar->texts + file->path, path) == 0)
            return;
    arrput(grammar->files, ((NamedFile){arrcount(grammar->texts), role, digest}));
    memcpy(arraddnptr(grammar->texts, strlen(path) + 1), path, strlen(path) + 1);
}

static void add_files(Grammar *grammar, const Grammar *piece) {
    add_file(grammar, grammar_name(piece), "an imported scene",
             digest_add(DIGEST_START, piece->source.text, piece->source.length));
    FOR_EACH_OF (const NamedFile, file, piece->files, 0, arrlenu(piece->files))
        add_file(grammar, piece->texts + file->path, file->role, file->digest);
}

// One with no place of its own is placed at the import.
static void add_notes(Grammar *grammar, const Import *import, const Notes *notes) {
    FOR_EACH_OF (const Note, note, notes->items, 0, notes->count) {
        if (!note->file[0])
            grammar_note(grammar, import->place, &grammar->notes, note->kind, "in this import, %s",
                         note->message);
        else if (grammar->notes.count < NOTES_MAX)
            grammar->notes.items[grammar->notes.count++] = *note;
    }
}

static bool sets_color(const Grammar *grammar) {
    bool sets = false;
    FOR_EACH_OF (const Loop, loop, grammar->loops, 0, arrlenu(grammar->loops))
        sets |= loop->color.mode != COLOR_RELATIVE;
    FOR_EACH_OF (const Import, import, grammar->imports, 0, arrlenu(grammar->imports))
        sets |= import->sets_color;
    return sets;
}

bool adopt_piece(Grammar *grammar, Import *import, const Compiled *piece, bool built_in,
                 Error *err) {
    const Grammar *own = piece->grammar;
    bool endless = piece->cap_effect != CAP_IDLE;
    import->sets_color = sets_color(own);
    import->visible = piece->count.visible && piece->built.table.call_count > 0;
    import->certain = piece->count.certain && !endless;
    import->objects = endless ? INFINITY : piece->count.objects;
    import->log_objects = endless ? INFINITY : piece->count.log_objects;
    import->located = piece->built.table.motions.located;
    grammar->uses |= (own->uses & USES_TIME) | (import->located ? USES_POSITION : 0);
    if (!built_in) {
        add_files(grammar, own);
        add_notes(grammar, import, &piece->notes);
    }
    (void)grammar_share_material(grammar, (Material){0});
    FOR_EACH_OF (const Material, material, own->materials, 0, arrlenu(own->materials))
        (void)grammar_share_material(grammar, *material);
    return arrlenu(grammar->materials) <= MOST_MATERIALS ||
           error_input(err, "with this import, the scene is past the limit of %d materials",
                       MOST_MATERIALS);
}
