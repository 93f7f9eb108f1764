// Sierpinski's octahedron, with a hue for each corner.
set sky #05060f,#232848
set exposure 0.5
set eye [1.75 0.85 2.15]
set target [0.5 0.48 0.5]
set fov 30

{ color #ff8a3c } gasket

rule gasket md unlimited > sphere {
    4 * { ry 90 } 1 * { s 1/2 x 1/2 h -9 } gasket
    { s 1/2 y 1/2 h 12 sat 0.92 } gasket
    { s 1/2 y -1/2 h -24 } gasket
}
