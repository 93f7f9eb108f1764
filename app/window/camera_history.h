// The views that the camera was taken from by a jump, of which none may be lost.
#pragma once

#include "app/window/loaded_scene.h"

// Zeroed, it holds none. Each camera owns its address.
typedef struct {
    Camera home;   // where it was when an edit took its call away; its address is empty if none did
    bool wandered; // the user has flown since then
    Camera before; // the last jump
    bool has_before;
} Places;

void places_finish(Places *places); // leaves it zeroed

static inline bool places_is_away(const Places *places) {
    return places->home.at.length > 0;
}

// Takes over the address of a camera that is about to jump.
void places_leave(Places *places, Camera camera);
// Trades `camera` for the one before the last jump.
bool places_go_back(Places *places, const Document *document, Camera *camera, Error *err);

typedef struct {
    const Document *from, *to;
    double time;
    bool prefer_world; // see document_carry_camera()
} Reload;

// Carries a camera over a reload. An edit that takes its call away is often undone by the next, and
// the view then returns. `*lost` is set if the camera has just become `home`.
bool places_carry(Places *places, const Reload *reload, Camera *camera, bool *lost, Error *err);
