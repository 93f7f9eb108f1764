#include "core/gpu/shading_passes.h"

#define PICTURE "depth", "surfaces", "rays", "scale", "bins", "lists"
#define OUTPUT "pixels", "channels"

const Pass SHADING_PASSES[SHADING_PASS_COUNT] = {
    [PASS_OCCLUDE_LIVE] = {"shade/occlude_live", {PICTURE}, {"occlusion"}},
    [PASS_SHADE_LIVE] = {"shade/shade_live", {PICTURE, "occlusion"}, {OUTPUT}},
    [PASS_SHOW_STORE] = {"live/show_store", {"keys", "scale", "lists"}, {OUTPUT}},

    [PASS_MAP_SHADOWS] = {"shade/map_shadows", {PICTURE, "alphas", "transmittance"}, {"shadows"}},
    [PASS_OCCLUDE_SAMPLE] = {"shade/occlude_sample", {PICTURE}, {"occlusion"}},
    [PASS_ACCUMULATE] = {"shade/accumulate",
                         {PICTURE, "transmittance", "occlusion", "shadows"},
                         {"sums", "linear_sums", "alphas"}},
    [PASS_ADD_BACKDROP] = {"shade/add_backdrop", {PICTURE}, {"backdrop_sums"}},
    [PASS_OUTPUT_DEPTHS] = {"shade/output_depths", {PICTURE}, {"channels"}},
    [PASS_RESOLVE_SAMPLES] = {"shade/resolve_samples",
                              {PICTURE, "sums", "linear_sums", "backdrop_sums"},
                              {OUTPUT}},

    [PASS_MOVE_PARTICLES] = {"particles/move_particles", {PICTURE}, {"particles", "streaks"}},
    [PASS_SHOW_PARTICLES] = {"particles/show_particles", {PICTURE, "streaks"}, {"pixels"}},
    [PASS_EMIT_PARTICLES] = {"particles/emit_particles",
                             {PICTURE, "owners", "nodes", "previous_nodes", "marks"},
                             {"particles"}},
};
