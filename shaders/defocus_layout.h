// What the passes of depth of field are told. It compiles as both C and GLSL, after layout.h.
#ifndef THICKET_DEFOCUS_LAYOUT_H
#define THICKET_DEFOCUS_LAYOUT_H

#define PATCH_SHIFT 4 // the widest blur is found for each square of 2^4 pixels of the picture

// Distances are in units of the focus. A blur is the radius that a pixel is spread over, in pixels
// on the lens's axis. It is positive before the focus and negative behind it.
RECORD(DefocusBlock) {
    vec4 eye;         // of this sample, in the pinhole's view space
    vec2 shift;       // of the sample from its pixel's centre
    vec2 turn;        // cosine and sine of the first tap
    ivec2 patch_lead; // from the corner of the first patch to that of the viewport
    ivec2 patches;    // across and up
    float phase;      // of the taps' radii, from 0 to 1
    float stretch;    // of the aperture
    float far_blur;   // the size of the blur at infinity
    float most_blur;
    int focus_exponent;
    float focus_mantissa;
    float most_taps;
    float padding;
};

#endif
