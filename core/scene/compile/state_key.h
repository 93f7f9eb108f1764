// A state is a rule together with all that the subtree below it depends on: its depth counters and,
// only where they matter, its scaling, its seed, its spot, its beat, its colour, and whether it is
// invisible. Calls with equal keys have equal subtrees, and so can share a row of the table.
#pragma once

#include "core/base/graph.h"
#include "core/scene/call/limits.h"
#include "core/scene/compile/scaling.h"

enum { MOST_DEPTH_CAPS = 16, MOST_TABLE_CALLS = 2200000 };
enum { INSTANCE_HORIZON = 8192 }; // twice the longest address

// An `md` for a written definition that never ends and does not shrink.
typedef struct {
    uint32_t definition, depth;
} DepthCap;

typedef struct {
    double time;          // at which calls that move are sized
    uint32_t most_states; // past which the search gives up
    bool coarse;          // follows scalings only roughly, for far fewer states
    DepthCap caps[MOST_DEPTH_CAPS];
    int cap_count;
    // Ends a rule whose parameters take new values for ever: after INSTANCE_HORIZON of them, and
    // where they have shrunk a call to a speck.
    bool horizon;
} StateOptions;

// 0 if it has none.
uint32_t state_options_cap(const StateOptions *options, uint32_t definition);

enum { KEY_NO_COLOR = 0 };

// Compared as bytes, so it has no padding.
typedef struct {
    uint32_t rule;      // GRAMMAR_NONE for a call that is dropped
    uint32_t counters;  // the head of a shared list; 0 for none
    uint32_t scaling;   // into the key space's `scalings`; 0 is the top level's
    uint32_t seed;      // where `seeded`
    uint32_t frame;     // where `seeded` and positions are used below: a hash of its matrix
    uint32_t level;     // where that is used below
    CallSite mesh_from; // where `has_previous`: the latest call with braces
    // Its colour, and that before `mesh_from`, where a mesh needs them and all its nodes have the
    // same.
    uint32_t color, previous_color;
    uint16_t seeded;
    uint8_t has_previous;
    uint8_t mesh_moving; // key_moving_uses() of `mesh_from`, as far as its statement has them
    uint16_t invisible;  // its alpha is 0
    uint16_t beat;       // see beat.h
} StateKey;

// The USES_ flags of the values that differ among the nodes of a state.
static inline uint32_t key_moving_uses(const StateKey *key) {
    return USES_TIME | (key->seeded ? 0 : USES_NODE);
}

typedef struct {
    DepthCounter counter;
    uint32_t next;
} CounterLink;

// What keys refer to. The arrays and maps are stb_ds's.
typedef struct {
    const Grammar *grammar;
    StateOptions options;
    Components rule_cycles;
    unsigned *below; // for each written rule, what can lie below it
    LoopCache *cache;
    DepthCounter *scratch;
    struct {
        CounterLink key;
    } * counters; // a list's head is 1 + its index here
    Scalings scalings;
    struct {
        Color key;
    } * colors; // a key's colour is 1 + its index here
    uint64_t seeded_states, seeded_calls, most_seeded_states;
    bool has_specks;    // which the horizon dropped
    Derivation dropped; // which limits dropped a call
} KeySpace;

KeySpace key_space_create(const Grammar *grammar, const StateOptions *options);
void key_space_finish(KeySpace *keys);

// How often a definition may run on one path; 0 for no limit.
uint32_t key_depth_limit(const KeySpace *keys, uint32_t definition);
// Whether calls of the first rule can lead to the second and back.
bool key_rules_recur(const KeySpace *keys, uint32_t rule, uint32_t other);

StateKey key_of_top_level(KeySpace *keys);
Color key_color(const KeySpace *keys, uint32_t color); // COLOR_START for KEY_NO_COLOR

// Hands a key on to a rule, and forgets what cannot matter there. The key's rule may then be
// GRAMMAR_NONE.
void key_enter_rule(const KeySpace *keys, StateKey *key, uint32_t rule);
// Counts a run of a definition. False if it retires, and the key is then its successor's.
bool key_enter_definition(KeySpace *keys, StateKey *key, uint32_t definition);
// False if all calls of the statement lead to the same key.
bool key_varies(const KeySpace *keys, const StateKey *caller, uint32_t statement);
// Whether the statement's calls are to be written as blocks.h says. The key is then made fit for
// that.
bool key_takes_blocks(const KeySpace *keys, StateKey *caller, uint32_t statement);
// Turns the caller's key into the callee's, and likewise the matrix of one of its nodes. Fails
// where an expression does.
bool key_call(KeySpace *keys, StateKey *key, Affine *frame, CallSite site, Error *err);
// To be told of each key that becomes a state, since only so many of those may keep their seeds.
void key_count_state(KeySpace *keys, const StateKey *key);
