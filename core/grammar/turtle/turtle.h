// The turtle: it takes the modules of a word one by one, and draws them into a sketch.
#pragma once

#include "core/grammar/turtle/state.h"

// With no sketch it only walks.
Turtle turtle_create(Machine *machine, const Style *style, Sketch *sketch, double pixel);
void turtle_finish(Turtle *turtle);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Turtle, turtle_finish)

bool turtle_obey(Turtle *turtle, Order order);
void turtle_end_word(Turtle *turtle); // draws what still waits

// As at a [ and a ], but with no effect on stems.
void turtle_push(Turtle *turtle);
void turtle_pop(Turtle *turtle);
bool turtle_check_reach(Turtle *turtle, Module module);

// Fills the arguments of ?P, ?H, ?L or ?U, given the letter.
void turtle_answer(const Turtle *turtle, uint8_t query, double *arguments, int count);
