// What C and GLSL share: record layouts, bit fields and group sizes. It compiles as both.
#ifndef THICKET_LAYOUT_H
#define THICKET_LAYOUT_H

#ifdef __STDC__
typedef unsigned uint;
typedef struct {
    _Alignas(8) float x;
    float y;
} vec2;
typedef struct {
    _Alignas(8) int x;
    int y;
} ivec2;
typedef struct {
    _Alignas(16) float x;
    float y, z, w;
} vec4;
typedef struct {
    _Alignas(16) uint x;
    uint y, z, w;
} uvec4;
#define RECORD(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#else
#define RECORD(name) struct name
#endif

#define GROUP_SIZE 64U
#define GROUPS_A_ROW 32768U // an axis of a dispatch may be as short as 65,535
#define NONE 0xffffffffU

// ---- The visibility buffer

// A depth is a key that sorts as the distance does: a float with 11 bits of exponent and 21 of
// mantissa, so that one picture spans any zoom. NONE is nothing; 0 is a pixel that is not wanted.
#define DEPTH_MANTISSA_BITS 21
#define DEPTH_EXPONENT_BIAS 1023
#define EXPONENT_LIMIT 880 // of a node, which leaves room for the float that it scales
#define PYRAMID_LEVELS 15

// A fragment is a texel: its pixel, its depth, the child that drew it, and these flags.
#define FRAGMENT_CELL 1U // the child is a cell
#define FRAGMENT_TIE 2U  // the pixel had this very depth already
#define PIXEL_BITS 27    // of a pixel's index

RECORD(ViewBlock) {
    uvec4 levels[PYRAMID_LEVELS]; // of the depth pyramid: first texel, stride, rows
    vec2 picture;                 // its size in pixels
    vec2 corner;                  // the viewport's first sample, from the picture's centre
    ivec2 size;                   // of the viewport, which is the picture or a tile of it
    vec2 tilt;                    // cosine and sine
    int stride;
    int top_level;
    float focal;        // pixels a radian at the lens's axis
    float half_fov;     // radians
    float widest_pixel; // radians
    uint near_clip;     // a depth; nothing nearer is drawn
    uint fragment_capacity;
    float point_pixels; // POINT_PIXELS, or near it
    float tip_pixels;   // see impostor_layout.h
    uint sample_number;
};

// ---- Nodes and calls

// In every engine, a rule is a point when the longest side of its bounds is at most this many pixel
// widths, taken at their centre. core/engine/points.h says how a sample varies that, and
// core/impostor/impostor.h what a point looks like.
#define POINT_PIXELS 1.5F

// In the order of RowKind.
#define KIND_GROUP 0
#define KIND_RULE 1
#define KIND_BOX 2
#define KIND_SPHERE 3
#define KIND_CYLINDER 4
#define KIND_TRIANGLE 5
#define KIND_LINE 6
#define KIND_DOT 7

#define FLAG_KIND_MASK 7U
#define FLAG_CALLS_PRIMITIVES 8U // some call of the row is of a primitive
#define FLAG_SIZE_LIMITED 16U    // of a call
#define FLAG_WON 32U             // of a node: it won a pixel in the frame before
// cull_scale is 2^(field / CULL_SCALE_STEPS); the largest field is no bound.
#define FLAG_CULL_SCALE_SHIFT 6
#define FLAG_CULL_SCALE_MASK 127U
#define FLAG_FINEST_SHIFT 13 // the smallest call is 2^(-field / FINEST_STEPS) of the row's size
#define FLAG_FINEST_MASK 63U
#define FLAG_NEVER_POINT 0x80000U
#define FLAG_EXPONENT_SHIFT 20                 // of a node, signed
#define FLAG_PROGRAM_SHIFT FLAG_EXPONENT_SHIFT // of a call that varies: see lib/varied.glsl
#define CULL_SCALE_STEPS 32.0F
#define FINEST_STEPS 6.0F

#define BODY_COUNT_BITS 6 // a body is its first call, above its number of calls
#define CALL_PADDING 64U  // the passes read this far past the last call

// A matrix takes the cube from -1 to 1 onto a row's bounds. Each vec4 holds a half axis and one
// coordinate of the centre.
RECORD(NodeRecord) {
    vec4 matrix[3]; // in view space, in units of 2^exponent
    uint id, body, flags;
    uint cell; // of a solid: the square of pixels that this node covers, or 0
    uint seed;
    uint hue_saturation, value_alpha;
    uint call;
};
#define NODE_TEXELS 5

RECORD(CallRecord) {
    vec4 matrix[3]; // in the caller's cube; of a call that varies, only the part before that
    uint flags;
    uint body; // or, where there are several, the index of the first in `bodies`
    uint ordinal, body_count;
};
#define CALL_TEXELS 4

RECORD(ColorRecord) {
    uint tint; // NONE: the colour below replaces the caller's
    uint hue_saturation, value_alpha;
    uint padding; // to a texel
};

// Saturation, value and alpha, and after them the hue's shift, scale and offset, and `random`.
RECORD(TintRecord) {
    vec4 scale, offset, low, high;
};

// What a call that varies has besides.
RECORD(VariedRecord) {
    vec4 end[3]; // the part of its matrix after its program
    uvec4 drawn; // x: the entry of the pool for `color random`, or NONE if the seed picks it
};
#define VARIED_TEXELS 4

// A call that changes with time: see core/scene/table/motion.h.
RECORD(MotionRecord) {
    vec4 before[3], after[3]; // with the caller's and the callee's cubes folded in
    uint call, first_step, end_step;
    uint base_tint; // NONE if its colour does not move
    uvec4 repetitions;
    vec4 rand;
};
#define MOTION_TEXELS 9

// A step with a result pushes scale * result + rate * t + offset.
// A blend step holds its hue, saturation and value in those three instead.
RECORD(StepRecord) {
    uint code; // the index in the high bits; below it an OperatorKind, a MotionKind or one of the
               // two below
    float scale, rate, offset;
};
#define STEP_PUSH MOTION_KINDS         // its result is rand[index]
#define STEP_OPERATION (STEP_PUSH + 1) // plus an ExprOp
#define STEP_INDEX_SHIFT 7
#define STEP_MASK_BITS 31 // in each of the macros that say which codes are in use

    // ---- The store

#define STORE_LEVELS 4U // the map and its history buffers
#define TILE_SLOTS 8U

// A node's claim is its claim to a slot: its key and its tile. A node that leaves the store has
// the key NONE, and one of these reasons.
#define CLAIM_HIDDEN 0U
#define CLAIM_REPLACED 1U // by a point, a root or finer cells

#define SWITCH_NO_LEVELS 1U
#define SWITCH_NO_EVIDENCE 2U
#define SWITCH_NO_PYRAMID 4U
#define SWITCH_NO_POOL 8U

RECORD(TreeBlock) {
    vec4 camera_move[3]; // from the last view space to this one
    vec4 to_world[3];    // likewise, in units of 2^world_exponent
    vec2 size_limits;    // log2 of the least and the most
    int world_exponent;
    int rim_exponent; // out of view, nothing is kept that is larger or farther than this
    uint clock;
    uint root_count; // the first nodes of the list
    uint node_capacity, child_capacity;
    uint id_set_buckets;
    uint grid;       // tiles along the map's side
    uint map_slots;  // of all levels
    uint pool_slots; // for each of its two probes
    float knee;      // the angle from the axis inside which most tiles lie
    uint ways;       // settling: slots for each place of the map
    uint switches;
};

    // ---- Work lists

#define LIST_NODES 0 // it grows all through a frame; its range is the latest part
// Leaves: nodes so small that all their children are points, which are drawn together.
// Those that won a pixel last frame are listed as winners, and go first.
#define LIST_WINNERS 1
#define LIST_LEAVES 2
#define LIST_OCCLUDERS 3 // parents of solids, which are drawn before there is a pyramid
#define LIST_PARENTS 4   // other nodes with children to make
#define LIST_CHILDREN 5
#define LIST_PIECES 6     // primitives, or cells of them, of at most 64 pixels, drawn one by one
#define LIST_UNHIDDEN 7   // other children that the pyramid does not hide
#define LIST_CANDIDATES 8 // those of them that want a slot
#define LIST_FRAGMENTS 9
#define LIST_TIES 10 // fragments that are as near as an earlier one
#define LISTS 11

// Words of the `counts` buffer. The lengths of the lists come first.
#define COUNT_MADE 11
#define COUNT_DROPPED 12
#define COUNT_OFFERED 13 // in the last round
#define COUNT_STACK 14
#define COUNT_LOST 15    // stored nodes that the frame before found no slot for
#define COUNT_CARRIED 16 // roots, and nodes from the frame before
#define COUNT_RAYS 17    // that were cut against pieces, while settling
#define COUNTS 18
// Then, for each list of parents, the children that each class of parent asks for.
#define PARENT_CLASSES 128

// The part of a list that a pass runs over.
RECORD(Range) {
    uvec4 groups; // for the indirect dispatch
    uint first, end;
    uint classes; // how many size classes of parents the list of children has room for
    uint flipped; // of LIST_PARENTS: it is being written to the first half of its buffer
};

    // ---- Shading. Lengths are in view space, in units of 2^unit_exponent.

#define MOST_SHADOW_MAPS 6
#define BIN_SIDE 8 // shading skips the bins, squares of pixels, in which nothing is drawn

// Words of the `counters` buffer.
#define COUNTER_BINS 0
#define COUNTER_NEAREST 1 // the complement of a depth
#define COUNTER_SURFACES 2
#define COUNTER_OCTAVES 3
#define COUNTER_FRACTIONS 4 // 256ths of an octave
#define COUNTER_OPEN 5      // not 0 if some pixel still lets light through
#define COUNTER_BACKLIT 6
#define COUNTERS 7

// A picture of depths from the light, with a perspective lens.
RECORD(ShadowMap) {
    vec4 matrix[3]; // into its view space
    float focal;
    float near; // its distances are counted from here
    vec2 unused;
};

RECORD(ShadingBlock) {
    vec4 key;                     // toward the key light, or with w = 1 its place
    vec4 up;                      // toward the zenith
    vec4 zenith, horizon, ground; // linear colours behind the scene
    vec4 sky_tint, key_tint;
    ShadowMap maps[MOST_SHADOW_MAPS];
    // The visibility buffer's pixels from `first` to `last` are output. They go to rows of
    // `output_stride`, top row first, where its first pixel would be at `output_origin`.
    ivec2 first, last, output_origin;
    ivec2 overview_size; // of a small picture of the whole view; 0 if there is none
    vec2 jitter;         // from 0 to 1, and new for each sample
    int output_stride, output_pixels, overview_stride;
    int map_count, map_side;
    int unit_exponent;
    float typical_depth;
    float diffuse, ambient, specular, fog, exposure;
    uint transparent;
    uint bin_count;
    uint shadowed;   // for a live frame, which has no maps
    float key_share; // likewise: of the key light, what gets into the view
};

// ---- Particles

RECORD(ParticleRecord) {
    vec4 place;    // and the seconds that it has left
    vec4 velocity; // and the speed that it started with
    uvec4 color;
};

RECORD(EmitterBlock) {
    vec4 camera_move[3]; // from the last view space to this one
    vec4 up;
    float seconds; // since the last frame
    float lifetime;
    int square_shift, squares_a_row; // each square of pixels emits at most one particle a frame
    uint first_new;
    uint followed_nodes;
};

#ifdef __STDC__
_Static_assert(sizeof(ShadowMap) == 4 * sizeof(vec4), "an array of maps has no gaps");
_Static_assert(sizeof(NodeRecord) == sizeof(vec4) * NODE_TEXELS, "a node is whole texels");
_Static_assert(sizeof(CallRecord) == sizeof(vec4) * CALL_TEXELS, "a call is whole texels");
_Static_assert(sizeof(MotionRecord) == sizeof(vec4) * MOTION_TEXELS, "a motion is whole texels");
_Static_assert(sizeof(ColorRecord) == sizeof(vec4), "paint is one texel");
_Static_assert(sizeof(Range) == 2 * sizeof(vec4), "std140 and std430 agree on an array of ranges");
#endif

#endif
