// Makes a row's impostor: surveys its parts from every direction, and fits the cells to that.
#pragma once

#include "core/impostor/parts.h"

// `impostor` is not one of the stock's. `color` is the row's. All levels have the `facing` of the
// `lowest`, which is NULL while that is made.
void impostor_fit(Impostor *impostor, const Stock *stock, const Opening *opening, Hsva color,
                  int rays_a_direction, const Impostor *lowest);

// A solid box, in the colours of another impostor or, if that is NULL, in the node's own.
void impostor_make_solid(Impostor *impostor, Vec3 half, const Impostor *colors, Hsva color);
