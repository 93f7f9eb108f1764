// Takes the noise out of a picture, with Open Image Denoise.
#pragma once

#include "core/base/error.h"

typedef struct Denoiser Denoiser;

// Three floats a pixel in each.
typedef struct {
    int width, height;
    float *light;        // linear; replaced by the result
    const float *albedo; // from 0 to 1
    const float *normal; // means of unit vectors, in any one frame
} NoisyPicture;

// Fails, and says how to get the library, if it is not installed.
Denoiser *denoiser_create(Error *err);
void denoiser_destroy(Denoiser *denoiser); // accepts NULL
bool denoiser_run(Denoiser *denoiser, const NoisyPicture *picture, Error *err);
