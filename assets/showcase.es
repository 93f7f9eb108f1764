// A garden of spiral buds, each made of smaller ones without end.
set background #101426
set eye [2.95 1.75 3.9]
set target [0.5 0.76 0.5]
set fov 36

{ color #19c9b4 } bud
5 * { ry 72 h 17 } 1 * { ry 20 x 1.22 y -0.1 rz -24 s 0.44 color #ff5a4f } bud
5 * { ry 72 } 1 * { ry 56 x 1.3 y -0.17 rz -32 s 0.27 color #ffb238 } bud
{ y -0.8 s 400 1 400 color #3a4266 } box

// Florets climb a cone at the golden angle. The second call is the 23rd step of that climb, and
// carries it on to the tip.
rule bud md unlimited > sphere {
    23 * { ry 137.508 y 0.0364 s 0.972 h 1.5 } 1 * { x 0.56 rz -62 s 0.31 h 4 sat 0.9 b 1.06 } bud
    { ry 282.684 y 0.6235 s 0.5204 h 34.5 } bud
    { y 0.2 s 0.96 b 0.75 } sphere
}
