// Float channels, and what a renderer does for every engine.
#include <stdlib.h>

#include "tests/gpu/take.h"

// A red plate that faces the eye and has only sky light, and a green pane beside it.
#define PLATES                                                                                     \
    "set eye [0.5 0.5 9] set target [0.5 0.5 0] set fov 30 set fog 0 set background #80ffff\n"     \
    "set raytracer::phong [0.6 0 0] set raytracer::shadows false\n"                                \
    "{ x -1 rz 10 s 1 1 0.01 color red } box { x 1 s 1 1 0.01 color #00bc00 a 0.25 } box"

static const Vec3 PLATE = {-0.5, 0.5, 0.5}, PANE = {1.5, 0.5, 0.5}, BESIDE = {0.5, 2, 0.5};

static double channel_at(const Take *take, int channel, Vec3 point) {
    return take->picture.channels[channel][(take_pixel_of(take, point) - take->picture.rgba) / 4];
}

TEST(channels_are_linear_and_premultiplied_in_every_tile) {
    Take take = take_start(PLATES, 64, 64, (RendererDesc){.tile_side = 32});
    take.shot.shade = SHADE_COLOR;
    take_draw(&take, (FrameDesc){.samples = 2, .channels = ~0U});
    CU_ASSERT_DOUBLE_EQUAL(channel_at(&take, CHANNEL_R, PLATE), 1, 1e-3);
    CU_ASSERT_DOUBLE_EQUAL(channel_at(&take, CHANNEL_Z, PLATE), hypot(8.495, 1), 0.01);
    // As sRGB, 0xbc is 0.5029 of full light and 0x80 is 0.2159.
    CU_ASSERT_DOUBLE_EQUAL(channel_at(&take, CHANNEL_G, PANE), 0.5029 / 4, 1e-3);
    CU_ASSERT_DOUBLE_EQUAL(channel_at(&take, CHANNEL_A, PANE), 0.25, 1e-3);
    CU_ASSERT_EQUAL(channel_at(&take, CHANNEL_A, BESIDE), 0);
    CU_ASSERT_DOUBLE_EQUAL(channel_at(&take, CHANNEL_BACKDROP_R, BESIDE), 0.2159, 1e-4);
    take_end(&take);
}

// The largest gap between the GPU's pixels and those that the CPU makes from its channels.
static int gap_to_own_channels(Take *take) {
    Picture *picture = &take->picture;
    Picture drawn = take_keep(take);
    int gap = 0;
    for (size_t i = 0; i < picture_pixels(picture); i++) {
        float values[CHANNELS];
        for (int c = 0; c < CHANNELS; c++)
            values[c] = picture->channels[c][i];
        picture_set_pixel(picture, i, values);
        for (size_t c = 4 * i; c < 4 * i + 4; c++)
            gap = (int)fmax(gap, abs(picture->rgba[c] - drawn.rgba[c]));
    }
    picture_finish(&drawn);
    return gap;
}

TEST(light_passes_white_in_the_channels_and_the_pixels_are_their_tone_map) {
    Take take = take_start(PLATES, 64, 64, (RendererDesc){0});
    for (FrameMode mode = FRAME_SETTLED; mode <= FRAME_LIVE; mode++) {
        FrameDesc frame = {.mode = mode, .samples = 4, .channels = ~0U};
        take.shot.light.exposure.value = 0;
        take_draw(&take, frame);
        double dim = channel_at(&take, CHANNEL_R, PLATE);
        take.shot.light.exposure.value = 4;
        take_draw(&take, frame);
        CU_ASSERT(dim > 0.2);
        CU_ASSERT_DOUBLE_EQUAL(channel_at(&take, CHANNEL_R, PLATE) / dim, 16, 0.01);
        CU_ASSERT_EQUAL(channel_at(&take, CHANNEL_BACKDROP_G, BESIDE), 1);
        const uint8_t *backdrop = take_pixel_of(&take, BESIDE);
        CU_ASSERT(backdrop[0] == 0x80 && backdrop[1] == 0xff);
        CU_ASSERT(gap_to_own_channels(&take) <= 1);
    }
    take_end(&take);
}

TEST(the_reference_refuses_the_tree_shade) {
    Error err = {0};
    Take take = take_start("box", 8, 8, (RendererDesc){.engine = ENGINE_REFERENCE});
    take.shot.shade = SHADE_TREE;
    CU_ASSERT_FALSE(renderer_begin(take.renderer, &(FrameDesc){.shot = take.shot}, &err));
    CU_ASSERT_EQUAL(err.kind, ERROR_INPUT);
    take_end(&take);
}

TEST(a_reference_frame_does_not_depend_on_those_before_it) {
    const char *text =
        "set eye [0 0 9] set target [0 0 0]\nr rule r md 9 { { x (t/9) y 1 s 0.9 } r box }";
    Take take = take_start(text, 48, 48, (RendererDesc){.engine = ENGINE_REFERENCE});
    take_settle(&take, 1);
    Picture first = take_keep(&take);
    take.shot.pose.time = 500;
    CU_ASSERT(measure_change(take_settle(&take, 1), &first) > 0);
    take.shot.pose.time = 0;
    CU_ASSERT_EQUAL(measure_change(take_settle(&take, 1), &first), 0);
    picture_finish(&first);
    take_end(&take);
}
