// The shapes below an address on the exact route, whose table no longer knows which call made them.
#pragma once

#include "core/scene/scene.h"

// `matrix` takes the shape's row to the frame of the call at the address.
typedef void ShapeVisitor(void *context, uint32_t row, const Affine *matrix);

// The address must be good. A call that is squashed flat has no frame, and gives no shapes.
void scene_each_shape_below(const Scene *scene, const uint32_t *indices, uint32_t length,
                            ShapeVisitor *visit, void *context);
