#include "core/scene/import/import.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/files/file.h"
#include "core/grammar/parse.h"
#include "core/grammar/reader.h"
#include "core/scene/builtin.h"
#include "core/scene/compile/summary.h"
#include "core/scene/import/adopt.h"

enum { MOST_DEPTH = 32, MOST_IMPORTS = 1000 };

// Which scene a name stands for. What a file names is looked for beside it, so its folder counts.
typedef struct {
    const Builtin *builtin;
    dev_t device;
    ino_t file, folder;
} Identity;

typedef struct {
    Identity identity;
    Grammar *grammar;
    Compiled compiled;
} Piece;

struct Pieces {
    Piece **loaded; // an stb_ds array; each comes after those that it imports
    uint64_t budget;
    uint32_t imports;
    uint64_t calls; // of all their tables
};

// A scene whose imports are being loaded.
typedef struct Importer {
    Grammar *grammar;
    Identity identity;
    const struct Importer *outer;
    int depth;
    const char *asking; // the file of the present import, which may be an included one
} Importer;

static bool is_same_file(Identity a, Identity b) {
    return a.builtin == b.builtin && a.device == b.device && a.file == b.file;
}

static bool identify_file(const char *path, Identity *identity, Error *err) {
    struct stat file, folder;
    g_autofree char *beside = g_path_get_dirname(path);
    if (stat(path, &file) != 0 || stat(beside, &folder) != 0)
        return error_input(err, "cannot read '%s': %s", path, strerror(errno));
    *identity = (Identity){NULL, file.st_dev, file.st_ino, folder.st_ino};
    return S_ISREG(file.st_mode) ||
           error_input(err, "cannot import '%s': it is not a regular file", path);
}

static bool identify(const Importer *importer, const char *name, const char *path,
                     Identity *identity, Error *err) {
    // The working folder is nothing to a built-in scene.
    const Builtin *part = builtin_find(BUILTIN_PARTS, path);
    *identity = (Identity){.builtin = !importer->identity.builtin
                                          ? builtin_unless_path(BUILTIN_SCENES, name, path)
                                      : part ? part
                                             : builtin_find(BUILTIN_SCENES, name)};
    if (identity->builtin || identify_file(path, identity, err))
        return true;
    builtin_suggest(BUILTIN_SCENES, name, err);
    return false;
}

static bool refuse_chain(const Importer *importer, const char *why, const char *path, Error *err) {
    g_autoptr(GString) chain = g_string_new(path);
    for (; importer; importer = importer->outer) {
        const char *name = grammar_name(importer->grammar);
        if (strcmp(importer->asking, name) != 0)
            g_string_prepend(g_string_prepend(chain, " -> "), importer->asking);
        g_string_prepend(g_string_prepend(chain, " -> "), name);
    }
    return error_input(err, "%s: %s", why, chain->str);
}

static bool check_chain(Pieces *pieces, const Importer *importer, Identity identity,
                        const char *path, Error *err) {
    for (const Importer *outer = importer; outer; outer = outer->outer)
        if (is_same_file(outer->identity, identity))
            return refuse_chain(importer, "the file imports itself", path, err);
    char why[80];
    (void)snprintf(why, sizeof why, "past the limit of %d imports, %d deep", MOST_IMPORTS,
                   MOST_DEPTH);
    return (++pieces->imports <= MOST_IMPORTS && importer->depth < MOST_DEPTH) ||
           refuse_chain(importer, why, path, err);
}

static Grammar *parse(Identity identity, const char *path, Error *err) {
    const Builtin *builtin = identity.builtin;
    if (builtin)
        return grammar_parse(builtin->file, builtin->text, builtin->length, NULL, err);
    size_t length = 0;
    g_autofree char *text = file_read(path, SOURCE_MAX_BYTES, &length, err);
    return text ? grammar_parse(path, text, length, NULL, err) : NULL;
}

static void piece_destroy(Piece *piece) {
    compiled_finish(&piece->compiled);
    grammar_destroy(piece->grammar);
    g_free(piece);
}

static bool load_all(Pieces *pieces, Importer *importer, const Compiled ***list, Error *err);

static const Piece *load(Pieces *pieces, const Importer *outer, Identity identity, const char *path,
                         Error *err) {
    for (size_t i = 0; i < arrlenu(pieces->loaded); i++)
        if (is_same_file(pieces->loaded[i]->identity, identity) &&
            pieces->loaded[i]->identity.folder == identity.folder)
            return pieces->loaded[i];
    Piece *piece = g_new(Piece, 1);
    *piece = (Piece){identity, .grammar = parse(identity, path, err)};
    AUTO_ARRAY const Compiled **list = NULL;
    if (!piece->grammar ||
        !load_all(pieces, &(Importer){piece->grammar, identity, outer, .depth = outer->depth + 1},
                  &list, err) ||
        !compile(piece->grammar, &(CompileDesc){pieces->budget, .as_piece = true, .pieces = list},
                 &piece->compiled, err)) {
        piece_destroy(piece);
        return NULL;
    }
    (void)summarize(&piece->compiled, &piece->compiled.notes);
    arrput(pieces->loaded, piece);
    pieces->calls += piece->compiled.built.table.call_count;
    if (pieces->calls <= MOST_PIECE_CALLS)
        return piece;
    char why[80];
    (void)snprintf(why, sizeof why, "the imported scenes are past the limit of %d calls in all",
                   MOST_PIECE_CALLS);
    refuse_chain(outer, why, path, err);
    return NULL;
}

static bool load_all(Pieces *pieces, Importer *importer, const Compiled ***list, Error *err) {
    Grammar *grammar = importer->grammar;
    FOR_EACH_OF (Import, import, grammar->imports, 0, arrlenu(grammar->imports)) {
        const char *name = grammar->texts + import->name;
        SourcePos pos = source_pos(&grammar->source, grammar->source.text + import->place);
        g_autofree char *path = reader_path_beside(pos.file, span_of(name));
        importer->asking = pos.file;
        Identity identity;
        const Piece *piece = identify(importer, name, path, &identity, err) &&
                                     check_chain(pieces, importer, identity, path, err)
                                 ? load(pieces, importer, identity, path, err)
                                 : NULL;
        if (!piece || !adopt_piece(grammar, import, &piece->compiled, identity.builtin, err))
            return err->file[0] || err->kind != ERROR_INPUT
                       ? false
                       : grammar_error(grammar, import->place, err, "%s", err->message);
        arrput(*list, &piece->compiled);
    }
    return true;
}

bool imports_load(Grammar *grammar, bool built_in, uint64_t budget, Pieces **pieces,
                  const Compiled ***list, Error *err) {
    if (!grammar->imports)
        return true;
    *pieces = g_new0(Pieces, 1);
    (*pieces)->budget = budget;
    Importer top = {.grammar = grammar};
    if (built_in)
        top.identity.builtin = builtin_find(BUILTIN_SCENES, grammar_name(grammar));
    else
        (void)identify_file(grammar_name(grammar), &top.identity, &(Error){0}); // it may be a pipe
    return load_all(*pieces, &top, list, err);
}

void pieces_destroy(Pieces *pieces) {
    if (!pieces)
        return;
    while (arrlen(pieces->loaded) > 0)
        piece_destroy(arrpop(pieces->loaded));
    arrfree(pieces->loaded);
    g_free(pieces);
}
