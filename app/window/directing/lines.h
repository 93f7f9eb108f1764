// Changes to single lines of a file of words and # comments. Every other byte stays as the user
// saved it: the byte-order mark, the line endings, the indentation and the comments.
#pragma once

#include <glib.h>

// Lines count from 1, as in messages, and must exist. `words` has no line ending.
void lines_replace(GString *text, int line, const char *words);
void lines_extend(GString *text, int line, const char *words); // after the line's last word
void lines_delete(GString *text, int line);                    // a comment on it stays
// `lines` ends each with \n, which becomes the ending that the file uses.
void lines_append(GString *text, const char *lines);
