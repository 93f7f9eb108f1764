// A spiral of beads, more than a thousand links long.
set eye [0.5 0.5 5]
set target [0.5 0.5 0]
{ x 1.5 } coil
rule coil md unlimited { { s 0.1 } sphere { x -1.5 rz 9 s 0.997 x 1.5 } coil }
