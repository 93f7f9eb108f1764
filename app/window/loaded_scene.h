// The scene that the window shows, with all that is made from it.
#pragma once

#include "app/options/options.h"
#include "core/view/zoom/roots.h"

typedef struct {
    Scene *scene;
    AnimatedTable *animated;
    RootFinder *finder; // for the camera; the film has its own
    Renderer *renderer; // NULL until document_attach()
} Document;

// Prints the scene's notes, and enters its files in `guard`. On failure nothing is left to close.
bool document_open(Document *document, const char *name, const Options *options, Guard *guard,
                   Error *err);
bool document_attach(Document *document, Context *context, const Options *options, Error *err);
void document_close(Document *document); // accepts a zeroed one

// The defines of `options`, less those of sliders that the file has since lost or given another
// value. The stb_ds array is the caller's; the texts are borrowed.
const char **document_current_defines(const Document *document, const char *name,
                                      const Options *options);

bool document_has_call(const Document *document, const Address *address);

// Makes a camera of `from` one of `to`. With `prefer_world` it stays where it is in the world, if
// doubles can say where that is; else it stays with its call. Returns false if `to` lacks that
// call: the camera is then a stand-in, at as much of the address as `to` has. The camera must own
// its address.
bool document_carry_camera(const Document *from, const Document *to, double time, bool prefer_world,
                           Camera *camera);
