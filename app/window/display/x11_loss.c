#include "app/window/display/x11_loss.h"

#include <X11/Xlib.h>

// Xlib's handlers take no context.
static struct {
    void (*lost)(void *context);
    void *context;
} loss;

static int lose_display(Display *display) {
    (void)display;
    loss.lost(loss.context);
    return 0;
}

static int lose_window(Display *display, XErrorEvent *event) {
    (void)event;
    return lose_display(display);
}

void x11_on_loss(void (*lost)(void *context), void *context) {
    loss.lost = lost;
    loss.context = context;
    (void)XSetIOErrorHandler(lose_display);
    (void)XSetErrorHandler(lose_window);
}
