// Sierpinski's octahedron, with a hue for each corner.
{ color #ff8a3c } gasket

rule gasket md unlimited > sphere {
    4 * { ry 90 } 1 * { s 1/2 x 1/2 h -9 } gasket
    { s 1/2 y 1/2 h 12 sat 0.92 } gasket
    { s 1/2 y -1/2 h -24 } gasket
}
