// What C and GLSL share of impostors, which core/impostor/impostor.h describes.
#ifndef THICKET_IMPOSTOR_LAYOUT_H
#define THICKET_IMPOSTOR_LAYOUT_H

#define IMPOSTOR_FACES 6
#define IMPOSTOR_FACE_CELLS 18 // one is never used, as no direction is flat along every axis
#define IMPOSTOR_CELLS (IMPOSTOR_FACES * IMPOSTOR_FACE_CELLS)
#define IMPOSTOR_LOBES 8
#define IMPOSTOR_SWATCHES 8

// A direction is flat along an axis if it moves less than this share of its most along any, steep
// from 1 - FLAT_SLOPE up, and in between one or the other by chance.
#define FLAT_SLOPE 0.2F

// An endless rule has no last level, so its colours and cover would depend on how far a picture
// opens it. It is therefore taken to end at a fixed share of the picture's mean side, its tip. A
// row above such a rule has several impostors: for when it is as small as a tip, and for each
// LEVEL_OCTAVES larger.
#define TIPS_A_PICTURE 960.0F
#define IMPOSTOR_LEVELS 3
#define LEVEL_OCTAVES 2.0F

// The most that any solid point of a table does to its node's colour: the macro POINT_COLORS.
#define POINTS_PLAIN 0
#define POINTS_TINTED 1
#define POINTS_MIXED 2 // with colours that are set

// Each call has a texel for its callee. For each axis, a word has the top half of the float that is
// its half side, and a byte for `facing`. The last word has the index of its first impostor in the
// top half, and its highest level in the bottom half.

// An impostor on the GPU, in texels.
//
// A view is a direction: a bit for each axis along which it is steep, above one for each along
// which it is negative. It has a word for the cell of each axis: the top half of the extinction,
// and a byte each for `near` and `far`. Its last word is the core: a byte for each coordinate of
// the centre, from -1 to 1 of the room that there is, and one for the scale.
#define CORE_STEPS 254.0F
#define IMPOSTOR_VIEWS 64
// For each cell, a texel with a half word for each lobe: the share of it and those before, above
// its swatch. Then two texels with the lobes' normals, in three fields each.
#define IMPOSTOR_FIRST_CELL IMPOSTOR_VIEWS
#define CELL_TEXELS 3
#define LOBE_SWATCH_BITS 3
#define LOBE_NORMAL_BITS 10
// A TintRecord for each swatch.
#define IMPOSTOR_FIRST_SWATCH (IMPOSTOR_FIRST_CELL + IMPOSTOR_CELLS * CELL_TEXELS)
#define SWATCH_TEXELS 4
// For each face, the set part of its mean colour as four half words, the inherited share, and the
// impostor's `layers`. Then a TintRecord.
#define IMPOSTOR_FIRST_MEAN (IMPOSTOR_FIRST_SWATCH + IMPOSTOR_SWATCHES * SWATCH_TEXELS)
#define MEAN_TEXELS 5
// A texel with a byte for each swatch's material, then the commonest material, and whether any is a
// light. Then one with a half word for each swatch: the share of it and those before.
#define IMPOSTOR_MATERIALS (IMPOSTOR_FIRST_MEAN + IMPOSTOR_FACES * MEAN_TEXELS)
#define IMPOSTOR_TEXELS (IMPOSTOR_MATERIALS + 2)

#endif
