// The block of the passes that accumulate live frames. It compiles as both C and GLSL.
#ifndef THICKET_FLIGHT_LAYOUT_H
#define THICKET_FLIGHT_LAYOUT_H

#include "layout.h"

// How this frame relates to the last. Lengths are in units of 2^unit_exponent.
RECORD(HistoryBlock) {
    vec4 back[3];    // from this view space to the last
    vec4 across, up; // the weights of the three columns and rows of samples around a pixel
    vec2 zoom;       // from a position in this frame's lens to the last one's
    vec2 shift;      // of this frame's samples from the centres of their pixels
    ivec2 last_size;
    int last_stride;
    int unit_exponent;
    float growth;      // of a length, from the last view space to this one
    float nearing;     // from the last frame's unit of nearness to this one's
    float frames;      // since the history began
    float most_frames; // that count beside this one
    float face_frames; // the same, within one face of a solid
    float relit;       // 1 if shadows may have moved, or else 0
};

#endif
