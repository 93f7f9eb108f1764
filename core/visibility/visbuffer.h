// The visibility buffer: for each pixel of a picture, or of one tile of it, the nearest depth and
// the surface there, with the depth pyramid above.
#pragma once

#include "core/engine/points.h"
#include "core/view/lens.h"
#include "core/visibility/lists.h"
#include "core/visibility/pass_table.h"

// In pixels from the picture's bottom left corner.
typedef struct {
    int x, y, width, height;
} Tile;

typedef struct {
    Lens lens;
    Tile tile;
    double shift_x, shift_y; // of each sample from its pixel's centre
    bool peel;               // only what lies behind the `peeled` buffer is drawn
    bool dither;             // translucent solids stop rays by chance
    bool sealed;             // porous points keep their surfaces, but stop every ray
    bool colorless;          // of the surfaces, only the ranks and alphas are wanted
    bool soft_lines;         // they are twice as wide, and fade toward their sides
    double near_clip;        // nothing nearer is drawn
    PointSample points;
} Viewport;

enum {
    VISBUFFER_VIEW,
    VISBUFFER_DEPTH,
    VISBUFFER_BLANK, // what the depths are cleared to
    VISBUFFER_RAYS,
    VISBUFFER_PYRAMID,
    VISBUFFER_OWNERS, // for each pixel that has yet to be resolved, the child that drew it
    VISBUFFER_SURFACES,
    VISBUFFER_IDS,
    VISBUFFER_TIES,
    VISBUFFER_PEELED,
    VISBUFFER_ALPHAS,
    VISBUFFER_TRANSMITTANCE, // through the transparency layers so far
    VISBUFFER_BINS,
    VISBUFFER_BARE_BINS,
    VISBUFFER_LINGERING, // for each bin: see SURVEY_LINGER
    VISBUFFER_SCALE,
    VISBUFFER_BUFFERS
};

typedef struct {
    Buffer buffers[VISBUFFER_BUFFERS];
    Scope scope;
    Lists *lists;
    uint32_t most_ties; // that a frame has listed
    Viewport viewport;
    ViewBlock view;
    uint64_t clearings; // goes up whenever what was drawn is lost
} VisBuffer;

// It must not move afterwards. `lists` must outlive it, and scope_finish() frees it.
void visbuffer_init(VisBuffer *visbuffer, Lists *lists);

Viewport viewport_of_lens(const Lens *lens); // the whole picture
bool viewport_equal(const Viewport *a, const Viewport *b);

// The share of each side, up to 1, at which the driver's buffers hold the whole picture.
double visbuffer_fit(const Lens *lens);

// Clears its depths, and sets the viewport for it and for the passes that follow.
bool visbuffer_begin(VisBuffer *visbuffer, const Viewport *viewport, Error *err);

void visbuffer_select(const VisBuffer *visbuffer); // for the passes again, after another one's

// Pixels in the padded rows that each of its buffers has.
uint32_t visbuffer_pixels(const VisBuffer *visbuffer);
size_t visbuffer_pixels_for(Tile tile);
int visbuffer_stride_for(int width);

void visbuffer_forget_owners(VisBuffer *visbuffer, Fills *fills);

// False if a frame that listed so many has lost some, and the second function can mend that.
bool visbuffer_has_room_for_ties(VisBuffer *visbuffer, uint32_t ties);
bool visbuffer_widen_ties(VisBuffer *visbuffer, Error *err); // if there is need

void visbuffer_reduce(VisBuffer *visbuffer);     // builds the depth pyramid
void visbuffer_list_owned(VisBuffer *visbuffer); // does so too, and fills LIST_OWNED

// Builds the depth pyramid, and fills LIST_SHADED. `flags` are the SURVEY_ ones. This and the next
// may each run once after the lists are started.
void visbuffer_survey(VisBuffer *visbuffer, uint32_t flags);

// Readies the transparency layer behind this one; false if no pixel lets through more than
// `faintest` 256ths of the light.
bool visbuffer_peel(VisBuffer *visbuffer, int layer, uint32_t faintest);

double depth_to_distance(uint32_t key);
uint32_t depth_of_distance(double distance, int exponent); // times 2^exponent
