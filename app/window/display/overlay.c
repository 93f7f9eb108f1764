#include "app/window/display/overlay.h"

#include <glad/gl.h>
#include <glib.h>
#include <stb_ds.h>
#include <stb_easy_font.h>

#include "core/gl/program.h"

enum { MOST_LETTER_QUADS = 32 };

// As stb_easy_font writes them, four to a rectangle, clockwise from its top left corner.
typedef struct {
    float x, y, unused;
    Rgba8 color;
} Corner;

// One instance of the shader's strip.
typedef struct {
    float left, top, right, bottom;
    Rgba8 color;
} Patch;

struct Overlay {
    GLuint program, array, buffer;
    Patch *patches; // an stb_ds array
};

Overlay *overlay_create(Error *err) {
    Overlay *overlay = g_new0(Overlay, 1);
    glGenVertexArrays(1, &overlay->array);
    glGenBuffers(1, &overlay->buffer);
    glBindVertexArray(overlay->array);
    glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, offsetof(Patch, left));
    glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Patch, color));
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glVertexAttribBinding(attribute, 0);
        glEnableVertexAttribArray(attribute);
    }
    glVertexBindingDivisor(0, 1);
    glBindVertexBuffer(0, overlay->buffer, 0, sizeof(Patch));
    glBindVertexArray(0);
    overlay->program = program_link(
        (const char *[]){"overlay/overlay.vert", "overlay/overlay.frag", NULL}, "", err);
    if (overlay->program)
        return overlay;
    overlay_destroy(overlay);
    return NULL;
}

void overlay_destroy(Overlay *overlay) {
    if (!overlay)
        return;
    glDeleteProgram(overlay->program);
    glDeleteBuffers(1, &overlay->buffer);
    glDeleteVertexArrays(1, &overlay->array);
    arrfree(overlay->patches);
    g_free(overlay);
}

void overlay_rectangle(Overlay *overlay, float x, float y, float width, float height, Rgba8 color) {
    arrput(overlay->patches, ((Patch){x, y, x + width, y + height, color}));
}

// What the font shows for one byte of UTF-8: a letter or nothing.
static char letter_of(char byte) {
    bool continues = (byte & 0xc0) == 0x80;
    return (char)(g_ascii_isprint(byte) ? byte : continues ? '\0' : byte == '\t' ? ' ' : '?');
}

void overlay_text(Overlay *overlay, float x, float y, Rgba8 color, const char *text, int length) {
    for (int i = 0; i < length; i++) {
        Corner quads[MOST_LETTER_QUADS][4];
        char letter[2] = {letter_of(text[i])};
        int count = stb_easy_font_print(x, y, letter, NULL, quads, sizeof quads);
        for (int k = 0; k < count; k++)
            overlay_rectangle(overlay, quads[k][0].x, quads[k][0].y, quads[k][2].x - quads[k][0].x,
                              quads[k][2].y - quads[k][0].y, color);
        x += overlay_text_width(text + i, 1);
    }
}

float overlay_text_width(const char *text, int length) {
    int width = 0;
    for (int i = 0; i < length; i++)
        width += stb_easy_font_width((char[2]){letter_of(text[i])});
    return (float)width;
}

void overlay_flush(Overlay *overlay, int width, int height, int scale) {
    GLsizei count = (GLsizei)arrlen(overlay->patches);
    if (count == 0)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(Patch), overlay->patches,
                 GL_STREAM_DRAW);
    arrdeln(overlay->patches, 0, (size_t)count);
    glViewport(0, 0, width, height);
    glUseProgram(overlay->program);
    glUniform2f(0, (float)scale / (float)width, (float)scale / (float)height);
    glBindVertexArray(overlay->array);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
}
