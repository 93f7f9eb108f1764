// A lamp inside a sponge, at nightfall.
set sky #061a50,#2458a0
set raytracer::light [0.47 0.47 0.42]
set fog 0.03
set exposure 0.8
set raytracer::phong [0.22 0.9 0.6]
set eye [0.57 0.385 0.93]
set target [0.45 0.47 0.3]
set fov 72

{ color #ffae60 } hall

// The three rings of Menger's sponge: corner columns, and the beams between them.
rule hall md unlimited > box {
    4 * { ry 90 } 1 * { s 1/3 x 1 y -2 z 1 } 3 * { y 1 } hall
    4 * { ry 90 } 1 * { s 1/3 x 1 y -3 } 2 * { y 2 } hall
}
