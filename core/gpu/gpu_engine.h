// The engine that draws live and settled frames from the tree on the GPU.
#pragma once

#include "core/engine/engine.h"

extern const Engine GPU_ENGINE;
