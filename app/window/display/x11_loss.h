// The end of the X display. It has a file of its own because Xlib's names clash with ours.
#pragma once

// Xlib cannot go on once the display or the window is gone, and would exit with status 1. `lost`
// runs in its place, and must not return.
void x11_on_loss(void (*lost)(void *context), void *context);
