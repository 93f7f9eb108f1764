// The buffers that a compute program names, and where it expects them. For this folder alone.
#pragma once

#include "core/gl/pass.h"

enum { BINDING_NAME_SIZE = 64, MOST_BINDINGS = 40 };

typedef struct {
    char name[BINDING_NAME_SIZE];
    GLenum target;
    GLuint unit;
    bool quads;
} Binding;

typedef struct {
    Binding list[MOST_BINDINGS];
    int count;
} Bindings;

// Also gives each a unit.
void bindings_find(Bindings *bindings, GLuint program);

// Binds them for a dispatch, after the barriers that it needs. `also` are more of those.
void bindings_bind(const Bindings *bindings, const Scope *scope, const Pass *pass, GLbitfield also);
