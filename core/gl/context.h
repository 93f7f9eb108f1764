// An OpenGL 4.3 core context. Everything above this layer needs one to be current.
#pragma once

#include "core/base/error.h"

typedef struct Context Context;
typedef void (*ContextFunction)(void);
typedef ContextFunction (*ContextLoader)(const char *name);

enum { CONTEXT_ANY_DEVICE = -1 };

// Makes a context current with no display. `device` counts EGL's devices from 0; any means
// hardware before software.
Context *context_create(int device, Error *err);
// Takes up a context that a window has made current.
Context *context_adopt(ContextLoader loader, Error *err);
void context_destroy(Context *context); // accepts NULL

const char *context_driver(const Context *context); // renderer and version

// Fails if OpenGL has reported an error or a debug warning since the last call.
bool context_check(Context *context, Error *err);
