// The float channels that engines return. It compiles as both C and GLSL.
#ifndef THICKET_CHANNELS_H
#define THICKET_CHANNELS_H

// The depth at the pixel's centre, in the camera's units; +infinity where nothing is.
#define CHANNEL_Z 0
// The objects' linear light, with exposure, premultiplied by the share A that they cover.
#define CHANNEL_R 1
#define CHANNEL_G 2
#define CHANNEL_B 3
#define CHANNEL_A 4
// The background or the sky behind them, in linear light. Its alpha is 1, or 0 if transparent.
#define CHANNEL_BACKDROP_R 5
#define CHANNEL_BACKDROP_G 6
#define CHANNEL_BACKDROP_B 7
#define CHANNEL_BACKDROP_A 8
#define CHANNELS 9

#ifdef __STDC__
// As an EXR file names them.
static const char *const CHANNEL_NAMES[CHANNELS] = {
    "Z", "R", "G", "B", "A", "backdrop.R", "backdrop.G", "backdrop.B", "backdrop.A"};
#endif

#endif
