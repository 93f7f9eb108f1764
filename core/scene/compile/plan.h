// Which route a scene takes, and within which limits.
//
// A scene that is small enough takes the exact route: it is expanded call by call, as Structure
// Synth would. Any other takes the table route, where equal subtrees share a row.
#pragma once

#include "core/scene/compile/state_key.h"
#include "core/scene/expand/expand.h"

typedef struct {
    bool exact;
    // The budget, and whether the default limits are lifted since they would leave nothing to draw.
    ExpandDesc expansion;
    StateOptions states;      // of the table route
    uint32_t raised_settings; // bits for those that a rule sets early; see census/inner_sets.h
} Plan;

// From counts alone. They decide all but a few scenes, such as one whose size is a matter of luck.
Plan plan_make(const Grammar *grammar, uint64_t budget);
Limits plan_limits(const Grammar *grammar, const Plan *plan);

// What only following a plan can show.
typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_OVER_BUDGET,
    OBSTACLE_NOTHING_DRAWN,     // within the default limits
    OBSTACLE_TOO_MANY_SCALINGS, // for each to have its own state
    OBSTACLE_NO_SHRINKING,      // in a rule that never ends; `cap` would end it
    OBSTACLE_ENDLESS_VALUES,    // of the parameters of a rule that never ends
    OBSTACLE_EARLY_SET,         // `set` is inside a rule, but must hold from the start
    // These two come with an error.
    OBSTACLE_AT_THIS_TIME, // as with 1/t
    OBSTACLE_FINAL,
} ObstacleKind;

typedef struct {
    ObstacleKind kind;
    DepthCap cap;
    const SetStatement *set;
    uint32_t setting; // its bit
} Obstacle;

// Makes a plan that avoids the obstacle. False if there is none. An early set goes into the
// grammar's settings.
bool plan_revise(Grammar *grammar, Plan *plan, Obstacle obstacle);

bool grammar_has_choices(const Grammar *grammar);
bool set_is_inside_rule(const Grammar *grammar, uint32_t set);
