// The sliders and macros that a path's keys change.
#pragma once

#include <glib.h>

#include "core/view/path/curve.h"
#include "core/view/path/key.h"

typedef struct {
    char *name;
    Knot *knots; // stb_ds
    bool whole;  // its numbers are rounded
} DefineCurve;

// Zeroed, it has none.
typedef struct {
    DefineCurve *curves; // stb_ds, in the order in which the path first names them
    GHashTable *indices; // by name
} Defines;

void defines_add(Defines *defines, const PathKey *key, size_t index);
void defines_finish(Defines *defines);

// Tries each name on the scene, and learns which take only whole numbers. After a failure,
// `culprit` is the index of the key at fault.
bool defines_fit(Defines *defines, const PathKey *keys, const Scene *scene, const SceneDesc *desc,
                 size_t *culprit, Error *err);

// NAME=VALUE for each name, and NULL. The caller frees them with g_strfreev().
char **defines_at(const Defines *defines, const PathKey *keys, double time);
