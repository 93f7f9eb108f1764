// A river valley with a town, and a forest in the wind, as the sun goes down.
import "parts/beech.es" as beech
import "parts/pine.lsys" as pine
import "parts/house.es" as house
import "parts/church.es" as church
import "parts/mill.es" as mill
import "parts/cloud.es" as cloud
set choices address
set maxobjects unlimited

set eye [100 58 305]
set target [10 27 0]
set fov 42

// The sun takes 22 seconds to sink.
#define DUSK (min(t/22, 1))
set sun [-0.8 + 0.25*DUSK, 0.42 - 0.18*DUSK, 0.4 + 0.4*DUSK]
set sun-color rgb(1, 0.9 - 0.22*DUSK, 0.72 - 0.3*DUSK)
set sky rgb(0.16 + 0.06*DUSK, 0.44 - 0.16*DUSK, 0.82 - 0.27*DUSK), rgb(0.8 + 0.2*DUSK, 0.87 - 0.22*DUSK, 0.92 - 0.5*DUSK)
set raytracer::phong [0.5 0.9 0.3]
set fog distance 4000
set exposure 0.5

// The land's height under a call. A unit is a metre, and the river's surface is at 0.
#define RIVER (-90 * sin(pz/190))
#define AWAY (max(0, abs(px - RIVER) - 130) + max(0, abs(pz) - 650)/2)
#define HILLS (130 + 130*noise(px/800, pz/800) + 26*noise(px/240, pz/240))
#define HEIGHT (3 - 6*exp(-((px - RIVER)/40)^2) + HILLS*(1 - exp(-(AWAY/380)^2)) + max(0, AWAY - 300)/50)

{ x -6656 y 100 z -6656 } 12 * { x 1024 } 12 * { z 1024 } region as land
{ y -60 s 90000 100 90000 color #587430 } box // a plain beyond the hills
{ y -5.5 s 400 10 2000 color #4a86b4 } box::water
town as town
{ x 70 z 190 rz (2*noise(t/2)) s 1.3 color #e0a020 } beech as beech
{ x -7000 y 640 z -7000 } 13 * { x 1000 } 13 * { z 1000 } weather as clouds
{ x -215 y 660 z 1090 ry 30 s 110 } cloud

set material water gloss 0.15
set colorpool list:#769438,#648834,#86a040,#bca448,#6c8e38,#98a044

// Land is cut into lots, which are larger far from the town. A crop says what grows on them.
#define GRASS 0
#define WOODS 1
#define GLADES 2
#define WITHIN (max(abs(px), abs(pz)))
rule region { land(1024, 16 + 16*(WITHIN > 2048), WOODS + (WITHIN < 1024)) }

// Each quarter of a square corrects its height, within a limit that keeps the bounds tight.
rule land(n, lot, crop) { { y (max(-n/3, min(n/3, HEIGHT - py))) } square(n, lot, crop) }
rule quarters(n, lot, crop) {
    { x (-0.75*n) z (-0.75*n) } 2 * { x (n/2) } 2 * { z (n/2) } land(n/2, lot, crop)
}
rule square(n, lot, crop) w (n > lot && n != 4*lot) { quarters(n, lot, crop) }
rule square(n, lot, crop) w (0.3 * (n == 8*lot && crop == WOODS)) { quarters(n, lot, GRASS) }
rule square(n, lot, crop) w (n == 4*lot) { { color random } quarters(n, lot, crop) }
rule square(n, lot, crop) w (n == lot) { { x (n/2) } tilt(n/2, crop) }

// Stand on one edge of a lot, and shear the lot until that edge is at its height. Then the next edge.
#define SLOPE (max(-0.5, min(0.5, (HEIGHT - py)/r)))
rule tilt(r, crop) md 2 > field(r, crop) {
    { x (-r) matrix 1 0 0 SLOPE 1 0 0 0 1 ry 90 x (r) } tilt(r, crop)
}

// Near the town, trees keep to the slopes and leave glades.
#define THRIVE (max(0, min(1, min((py - 6)/4, 3 + 14*noise(px/210, pz/210)))))
rule field(r, crop) {
    { x (-r) y (-r/4) s (2.01*r) (r/2) (2.01*r) } box
    (crop == WOODS) * { x (-r) s (r/8) (sqrt(r/8)) (r/8) } wind
    (crop == GLADES) * { x (-r) s THRIVE } wind
}

rule wind { { matrix 1 (0.1 + 0.3*noise(px/60 - t/1.5, pz/150)) 0 0 1 0 0 0 1 ry (360*rand) } copse }
rule copse w 3 { { x 0.5 y 0.5 z 0.5 } 3 * { ry 125 s 1.08 } 1 * { x 4.5 } pine }
rule copse w 4 { { color #5f9030 } beeches }
rule copse w 2 { { color #94a430 } beeches }
rule copse w 0.7 { { color #d09a28 } beeches }
rule beeches { 3 * { ry 125 s 1.08 h -4 } 1 * { x 4.5 } beech }

// The streets follow the river.
rule town {
    { z -150 } 15 * { z 15 } 3 * { } street(42 + 20*i)
    { z -110 } 10 * { z 15 } 2 * { } street(-40 - 20*i)
    { z 75 } 16 * { z 17 } bank(46)
    { z -520 } 22 * { z 17 } bank(-46)
    { x 136 y 3 z -30 ry -50 } church as church
    { x 45 y 3 z 110 ry -10 s 1.3 } mill as mill
    { ry -25 color #c8b898 } bridge
}
rule street(d) { { x (RIVER + d - px + 5*rand) } ground }
rule ground { { y (HEIGHT - py) ry (90*floor(2*rand) + 20*rand2) s (0.8 + 0.35*rand3) } home }
rule home w 3 { { color #f2e6cc } house }
rule home { { color #e8bc78 } house }
rule home { { color #e0a090 } house }
rule home { { color #6a9a30 } beech }
rule bank(d) { { x (RIVER + d - px) y 1 ry (360*rand) s 0.5 (1.3 + 0.4*rand2) 0.5 color #a8b034 } beech }

rule bridge {
    { y 5 s 100 1.4 6 } box
    { x -49 } 6 * { x 14 } pier
}
rule pier {
    { y 1 s 2.6 8 7 } box
    2 * { ry 180 } 1 * { x 2.4 y 3.6 rz 35 s 5 1.6 5.9 } box
}

// The sky is clear toward the sun.
#define BULK ((px > -500 || pz < 0) * (70 + 190*rand2^2))
rule weather { { x (900*rand) y (150*rand2) z (900*rand3) ry (360*rand4) s BULK } cloud }
