// The files of a model. Each text is added to the grammar's source, so that places can lie in it.
#pragma once

#include "core/grammar/reader.h"

// Where a file is named, for messages: in the source, or nowhere.
#define NAMED_BY_OPTION UINT32_MAX

void files_take_model(Reader *reader, Text *text); // the source as the reader was given it
// `role` is static, as in NamedFile.
bool files_read_text(Reader *reader, const char *path, const char *role, uint32_t named_at,
                     Text *text);
// The caller frees it.
uint8_t *files_read_bytes(Reader *reader, const char *path, const char *role, size_t *length);

// The file beside the model with its stem and this ending, or else the only one with that ending.
// `*path` stays NULL if there is none; the caller g_free()s it.
bool files_find(Reader *reader, const char *ending, const char *option, bool only_by_stem,
                char **path);

// Makes a text the one that words point into, and ends it so that its end has a place. Returns the
// one that was, for files_leave().
Text files_enter(Reader *reader, Text text, Span *contents);
void files_leave(Reader *reader, Text outer);
