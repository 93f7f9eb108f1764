#include "core/gpu/screen.h"

void screen_finish(Screen *screen) {
    if (screen->texture) {
        glDeleteFramebuffers(1, &screen->framebuffer);
        glDeleteTextures(1, &screen->texture);
    }
    *screen = (Screen){0};
}

static void resize(Screen *screen, int width, int height) {
    screen_finish(screen);
    *screen = (Screen){.width = width, .height = height};
    glGenTextures(1, &screen->texture);
    glBindTexture(GL_TEXTURE_2D, screen->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    glGenFramebuffers(1, &screen->framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, screen->framebuffer);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, screen->texture, 0);
}

static void bind_texture(Screen *screen, int width, int height) {
    if (screen->width != width || screen->height != height)
        resize(screen, width, height);
    glBindTexture(GL_TEXTURE_2D, screen->texture);
}

static void blit(const Screen *screen, int window_width, int window_height) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, screen->framebuffer);
    bool same_size = screen->width == window_width && screen->height == window_height;
    glBlitFramebuffer(0, 0, screen->width, screen->height, 0, window_height, window_width, 0,
                      GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

void screen_show(Screen *screen, const Buffer *pixels, int width, int height, int window_width,
                 int window_height) {
    bind_texture(screen, width, height);
    barrier_issue(barrier_before_read(pixels->use, GL_PIXEL_BUFFER_BARRIER_BIT));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixels->id);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV,
                    NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    blit(screen, window_width, window_height);
}

void screen_show_picture(Screen *screen, const Picture *picture, int window_width,
                         int window_height) {
    bind_texture(screen, picture->width, picture->height);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture->width, picture->height, GL_RGBA,
                    GL_UNSIGNED_BYTE, picture->rgba);
    blit(screen, window_width, window_height);
}
