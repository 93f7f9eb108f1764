// Scenes in which a rule is called too often for its states to know their seeds.
#pragma once

#include <glib.h>

// Statements in which T is the time. Each stays within about a unit of its caller.
static const char *const CROWD_CALLS[] = {
    "1 * { x (rand - T/4) z (rand2^2) ry (360*rand3 + 20*T) s (0.3 + 0.4*rand4) h (360*rand) } box",
    "1 * { s 0.3 b 0.8 } 3 * { x (1 + rand) rz (20*rand2) h (50*rand) b (0.9 + rand3/2) } "
    "2 * { y 1.5 sat 0.5 } box",
    "1 * { s (0.2 + rand/2) color teal blend red (2*rand2) } sphere",
    "1 * { s 0.6 matrix 1 (rand) 0 0 1 0 (T/4) 0 1 reflect 1 (rand2) 0.3 x -1 color #804020 "
    "b (3*rand) } triangle[0,0,0;1,0,0;0,1,1]",
    "1 * { y (log(rand)/9) s (rand/(rand + rand2)) 0 (floor(3*rand3)/4 + 0.25) } box",
    "1 * { s 0.4 color white } 2 * { y 1 h 40 blend blue (rand) } 1 * { rx (90*rand + T) } box",
};
enum { CROWD_CALL_COUNT = sizeof CROWD_CALLS / sizeof *CROWD_CALLS };

// `time` is "t" or a number; with a number the scene takes the exact route. The caller frees.
static inline char *crowd_text(const char *calls, const char *time) {
    return g_strdup_printf("#define T %s\n"
                           "set eye [30 9 44] set target [30 0 36] set fog 0\n"
                           "33 * { x 2 } 33 * { z 2 y (0*T) } cell\n"
                           "rule cell md 1 { %s cell }",
                           time, calls);
}
