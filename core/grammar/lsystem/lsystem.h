// An L-system as plain data, whichever notation it was written in.
//
// The arrays are stb_ds's. A `place` is an offset into the source, as in a Grammar.
#pragma once

#include "core/grammar/expression/expr.h"
#include "core/grammar/lsystem/curve.h"
#include "core/grammar/lsystem/word.h"

enum {
    LSYSTEM_MAX_STEPS = 100000,
    LSYSTEM_MAX_BRACKETS = 4000,
    // Of what is walked by recursion, at up to 2 KB of stack a level. Deeper words are written out.
    LSYSTEM_MAX_NESTING = 1500,
};

typedef enum { NOTATION_BOOK, NOTATION_HOUDINI, NOTATION_CPFG } Notation;

typedef struct {
    Slice steps; // none if it is absent
    uint32_t place;
} Formula;

// A module as a production has it. Its arguments start at `first`: in a successor they are
// formulas, and in a predecessor or a context the variables that a match fills.
typedef struct {
    uint8_t symbol, count;
    uint32_t first, place;
} Letter;

typedef enum { DO_EVALUATE, DO_ASSIGN, DO_JUMP, DO_JUMP_UNLESS } InstructionKind;

typedef struct {
    InstructionKind kind;
    Formula value;
    Formula element; // gives the variable to assign to; if absent, that is `target`
    uint32_t target; // a variable, or the instruction to jump to
} Instruction;

typedef struct {
    Slice left, strict, right, successor; // letters
    Slice before, after;                  // instructions, on either side of the condition
    Formula condition, weight;
    uint32_t next; // 1 + the next production of its stage that starts with the same symbol, or 0
    uint32_t place;
} Production;

// Each step applies the first two to the word. The last is applied to a copy, to draw it.
typedef enum { STAGE_PRODUCTION, STAGE_DECOMPOSITION, STAGE_HOMOMORPHISM, STAGES } StageKind;

typedef struct {
    uint32_t first[SYMBOLS], last[SYMBOLS]; // 1 + a production that starts with the symbol, or 0
    uint32_t depth;                         // how often it is applied to its own results
    bool used, has_context, has_weights;
    bool warns; // when that depth stops it
} Stage;

typedef enum { BLOCK_START, BLOCK_START_EACH, BLOCK_END_EACH, BLOCK_END, BLOCKS } BlockKind;

// The first is the main one. Another rewrites what lies between ?(label) and $.
typedef struct {
    double label;
    Stage stages[STAGES];
    Slice blocks[BLOCKS];  // instructions
    bool ignored[SYMBOLS]; // in contexts
    bool ring;             // the ends of the word are neighbours
} Subsystem;

enum { MOST_DIMENSIONS = 8 };
typedef struct {
    uint32_t first; // variable
    uint32_t sizes[MOST_DIMENSIONS];
    int dimensions;
} Array;

enum { VARIABLE_STEP = 0 }; // holds the number of the step, from 1

typedef struct {
    Notation notation;
    uint32_t step_count;
    Slice axiom; // letters
    Subsystem *subsystems;
    Production *productions;
    Letter *letters;
    Formula *formulas;
    Instruction *instructions;
    ExprStep *steps;
    double *variables; // at the start; those of all productions and arrays, side by side
    Array *arrays;
    Function *functions;
    Contour *contours;

    bool seeds_homomorphism; // it has random numbers of its own
    uint32_t homomorphism_seed;
    bool cuts_at_once; // a % cuts when the word is drawn, and not only in the next step

    // What the readers have seen.
    bool parametric, random;
    bool timed;      // what a production does may depend on the step
    bool has_memory; // or on what others have done before it
    bool queries;    // it asks where the turtle is
    bool written[SYMBOLS];
} LSystem;

void lsystem_finish(LSystem *lsystem); // accepts a zeroed one

Subsystem *lsystem_add_subsystem(LSystem *lsystem, double label);
// To the latest subsystem.
void lsystem_add_production(LSystem *lsystem, StageKind kind, Production production);

// What makes a module depend on the rest of the word, for a message; NULL if nothing does.
const char *lsystem_needs_word(const LSystem *lsystem);
// Where a module was written.
uint32_t lsystem_place(const LSystem *lsystem, Module module);
const Contour *lsystem_contour(const LSystem *lsystem, double id); // NULL if there is none
