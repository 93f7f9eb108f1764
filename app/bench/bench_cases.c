#include "app/bench/bench_cases.h"

#include <stddef.h>

// 65,536 endless roots that bob and spin by the clock that is named.
// clang-format off
#define SWARM(clock) \
     "#define CLOCK " clock "\n" \
     "1 * { x -129 z -129 } 256 * { x 1 } 256 * { z 1 } mover\n" \
     "rule mover { { y (0.6 * sin(2 * CLOCK + 6.28 * rand))\n" \
     "  ry (90 * CLOCK * (rand + 0.3)) s 0.6 } cell }\n" \
     "rule cell md unlimited > box {\n" \
     "  { x -0.25 y -0.25 z -0.25 s 0.5 } cell\n" \
     "  { x 0.25 y 0.25 z -0.25 s 0.5 } cell\n" \
     "  { x 0.25 y -0.25 z 0.25 s 0.5 } cell\n" \
     "  { x -0.25 y 0.25 z 0.25 s 0.5 } cell\n" \
     "}\n"
#define OVER_SWARM "key 0 eye 3 3.5 6 target 0 0 0\nkey 1 eye 4 3.5 5.4 target 0 0 0\n"

// Orbits turn one degree a frame, and the dive takes 20 frames a level.
const BenchCase BENCH_CASES[] = {
    {"sponge",
     "sponge",
     "key 0 eye 1.4509 1.2 1.7618 target 0.5 0.5 0.5\n"
     "key 1 eye -0.1174 1.2 1.9544 target 0.5 0.5 0.5\n"},
    {"overlap",
     "{ x -0.5 y -0.5 z -0.5 } cell\n"
     "rule cell md unlimited > box {\n"
     "  { x -0.254 y -0.254 z -0.254 rx -14 ry -34 rz -21 s 0.56 } cell\n"
     "  { x 0.254 y -0.254 z -0.254 rx 78 ry 26 rz -7 s 0.56 } cell\n"
     "  { x -0.254 y 0.254 z -0.254 rx -73 ry -4 rz -107 s 0.56 } cell\n"
     "  { x 0.254 y 0.254 z -0.254 rx 37 ry 15 rz -11 s 0.56 } cell\n"
     "  { x -0.254 y -0.254 z 0.254 rx 19 ry 53 rz -70 s 0.56 } cell\n"
     "  { x 0.254 y -0.254 z 0.254 rx 151 ry -55 rz 119 s 0.56 } cell\n"
     "  { x -0.254 y 0.254 z 0.254 rx 3 ry -24 rz -32 s 0.56 } cell\n"
     "  { x 0.254 y 0.254 z 0.254 rx 76 ry -42 rz 44 s 0.56 } cell\n"
     "}\n",
     "key 0 eye 1.05 0.3 0 target 0 0 0\n"
     "key 1 eye 0.525 0.3 0.9093 target 0 0 0\n"},
    {"forest",
     "1 * { x -129 y -0.5 z -129 } 256 * { x 1 } 256 * { z 1 } plant\n"
     "rule plant { { x 0.1 y -0.2 z 0.7 rx 35 ry 110 s 0.8 } cell }\n"
     "rule plant { { x 0.8 y -0.9 z 0.4 ry 205 rz 60 s 1.1 } cell }\n"
     "rule plant { { x 0.4 y -0.4 z 0.1 rx 150 rz 15 s 1.4 } cell }\n"
     "rule plant { { x 0.6 y -0.6 z 0.9 rx 260 ry 320 s 1.7 } cell }\n"
     "rule cell md unlimited > box {\n"
     "  { x -0.3175 y -0.3175 z -0.3175 rx -14 ry -34 rz -21 s 0.45 } cell\n"
     "  { x 0.3175 y -0.3175 z -0.3175 rx 78 ry 26 rz -7 s 0.45 } cell\n"
     "  { x -0.3175 y 0.3175 z -0.3175 rx -73 ry -4 rz -107 s 0.45 } cell\n"
     "  { x 0.3175 y 0.3175 z -0.3175 rx 37 ry 15 rz -11 s 0.45 } cell\n"
     "  { x -0.3175 y -0.3175 z 0.3175 rx 19 ry 53 rz -70 s 0.45 } cell\n"
     "  { x 0.3175 y -0.3175 z 0.3175 rx 151 ry -55 rz 119 s 0.45 } cell\n"
     "}\n",
     "key 0 eye 15.5 1.75 -20 target 65.5 -10 -20\n"
     "key 1 eye 27.5 1.75 -14 target 65.8 -10 18.2\n"},
    {"objects",
     "set maxobjects 200000\n"
     "100 * { ry 3.6 hue 3.6 } 20 * { x 1.1 ry 5 } 25 * { y 0.7 rz 2 s 0.97 } piece\n"
     "rule piece { { s 0.9 0.08 0.6 } box { y 0.3 s 0.3 } sphere }\n",
     "key 0 eye 26 14 0 target 0 3 0\n"
     "key 1 eye 13 14 22.52 target 0 3 0\n"},
    {"dive",
     "sponge",
     "key 0 eye 2 1.7 2.4 target 1 1 1 at 0.19^30\n"
     "key 1 eye 2 1.7 2.4 target 1 1 1 at 0.19^33\n"},
    {"roots-still", SWARM("0"), OVER_SWARM},
    {"roots-moving", SWARM("t"), OVER_SWARM},
    {"showcase", "showcase", NULL},
    {"blossom", "blossom", NULL},
    {"curl", "curl", NULL},
    {"bud", "bud", NULL},
    {"temple", "temple", NULL},
    {"valley", "valley", NULL},
    {0},
};
// clang-format on
