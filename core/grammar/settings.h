// What `set` statements say. The keys are the rows of one table in set.c.
#pragma once

#include <stdint.h>

#include "core/base/math/vec.h"
#include "core/base/optics.h"
#include "core/base/panorama.h"
#include "core/base/text/source.h"

#define UNLIMITED UINT64_MAX
enum { DEFAULT_MAX_OBJECTS = 100000, DEFAULT_MAX_GENERATIONS = 1000 };

typedef enum { POOL_HUE, POOL_RGB, POOL_GREY, POOL_LIST, POOL_IMAGE } PoolKind;

typedef struct {
    PoolKind kind;
    uint8_t *pixels; // RGB rows, top first; a list is one row. The grammar owns them
    uint32_t width, height;
} Pool;

// Each value comes with `given`, which is false while it has its default.
#define SETTING_OF(Type)                                                                           \
    struct {                                                                                       \
        bool given;                                                                                \
        Type value;                                                                                \
    }
typedef SETTING_OF(uint64_t) CountSetting; // may be UNLIMITED
typedef SETTING_OF(double) NumberSetting;
typedef SETTING_OF(int) ChoiceSetting; // an enum's value, or 0 for false and 1 for true
typedef SETTING_OF(Vec3) VectorSetting;
typedef SETTING_OF(Rgb) ColorSetting;
typedef struct {
    bool given;
    Vec3 rows[3];
} MatrixSetting;
typedef struct {
    bool given;
    Rgb zenith, horizon, ground;
} SkySetting;
typedef struct {
    bool given;
    Vec3 value; // the direction toward it
    // True if `value` is in the axes of camera_level_axes(), and false if in the world's. It is
    // wide, so that settings_agree() finds no padding after it.
    uint64_t of_camera;
} SunSetting;
// The two kinds add up, as they do between a path's keys.
typedef struct {
    bool given;
    double value;    // of the fog that adapts to the view
    double distance; // in the world, that hides half; 0 for none
} FogSetting;
typedef struct {
    bool given;
    uint32_t text;  // offset into the grammar's `texts`
    uint32_t place; // offset into the source
} TextSetting;

// What depth of field takes from a file whose camera is Structure Synth's.
typedef struct {
    bool given;
    double distance; // to the target, before `set scale`
    double fov;      // vertical, in degrees
} SynthView;

typedef enum {
    LIGHT_SUN,
    LIGHT_LAMP,
    LIGHT_SHADOWS,
    LIGHT_PHONG,
    LIGHT_EXPOSURE,
    LIGHT_FOG,
    LIGHT_BACKGROUND,
    LIGHT_SKY,
    LIGHT_DOF,
    LIGHT_SUN_SIZE,
    LIGHT_FOCUS,
    LIGHT_SUN_COLOR,
    LIGHT_WORDS
} LightWord;

// How a scene is lit and exposed.
typedef struct {
    const Panorama *environment; // borrowed; NULL for none
    ColorSetting background;
    SkySetting sky;
    SunSetting sun;     // the key light
    VectorSetting lamp; // or that light's position in the world
    ColorSetting sun_color;
    FogSetting fog;
    NumberSetting exposure;
    NumberSetting sun_size; // degrees across the key light
    ChoiceSetting shadows;
    VectorSetting phong;  // ambient, diffuse, specular
    VectorSetting dof;    // x: the plane in focus, y: the blur's strength
    NumberSetting focus;  // in the camera's units; it takes the place of that plane
    SynthView synth_view; // only in a shot; see settings_synth_view()
    // For a setting that uses t, 1 + the index of its first operand; its value is then a stand-in
    // until light_at(). See lighting/formula.h.
    uint32_t formulas[LIGHT_WORDS];
} Light;

typedef struct {
    void *at; // every setting starts with its `given`
    size_t size;
} LightSetting;
LightSetting light_setting(const Light *light, LightWord word);

typedef struct {
    CountSetting max_generations, max_objects;
    NumberSetting min_size, max_size; // 0 is no limit
    ChoiceSetting sync_random, old_rng, depth_first;
    Pool pool;

    // Structure Synth's camera, then Thicket's. Read them through settings_camera().
    VectorSetting translation, pivot;
    MatrixSetting rotation;
    NumberSetting scale, perspective_angle;
    VectorSetting eye, target, up;
    NumberSetting fov;
    TextSetting at; // an address, not yet parsed
    // For automatic framing: the way from the subject to the eye, and the share of the picture that
    // it fills. Only cpfg's view files give them.
    VectorSetting viewpoint;
    NumberSetting fill;

    ChoiceSetting lens, shade; // a LensKind and a ShadeMode
    TextSetting environment;   // a file, as the process finds it; the scene reads it
    Light light;
} Settings;

enum { MOST_SUN_SIZE = 90, MOST_FOG = 1000, MOST_STOPS = 32 }; // of exposure, either way

enum { MOST_SCENE_SECONDS = 1000000000 }; // either way

extern const char *const TRUTH_NAMES[3]; // "false", "true"

Settings settings_default(void);

// The parts of a camera that a file gives. Structure Synth's settings give all four, and
// `set eye`, `target`, `up` and `fov` each override one.
typedef struct {
    VectorSetting eye, target, up;
    NumberSetting fov; // vertical, in degrees
} FileCamera;
FileCamera settings_camera(const Settings *settings);
SynthView settings_synth_view(const Settings *settings);

typedef enum {
    SET_VALUE,        // changes Settings
    SET_SEED,         // reseeds both random streams with `seed`
    SET_SEED_INITIAL, // gives the build's one seed to the calls that follow in its body
    SET_NOTHING,
} SetKind;

// One parsed `set` statement.
typedef struct {
    SetKind kind;
    const char *key;           // static
    bool shapes_derivation;    // a limit, a seed or the pool, and not just the look
    uint32_t place;            // offset into the source
    uint32_t before_statement; // how many of its body's call statements come first
    uint32_t seed;
    uint32_t formula;    // as in Light
    size_t offset, size; // the member of Settings that `value` replaces
    size_t head;         // bytes of it that hold only `given` and padding
    union {
        CountSetting count;
        NumberSetting number;
        ChoiceSetting choice;
        VectorSetting vector;
        MatrixSetting matrix;
        ColorSetting color;
        SkySetting sky;
        SunSetting sun;
        FogSetting fog;
        TextSetting text;
        Pool pool;
    } value;
} SetStatement;

LightWord set_light_word(const SetStatement *set);                // LIGHT_WORDS if it sets no light
void settings_apply(Settings *settings, const SetStatement *set); // acts on SET_VALUE only
// Whether a SET_VALUE would leave the settings as they act now.
bool settings_agree(const Settings *settings, const SetStatement *set);
void set_finish(SetStatement *set);
