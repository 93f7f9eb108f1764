// A romanesco: florets at the golden angle, each made of smaller ones.
set sky #201838,#140c20
set sun [-0.9 0.8 0.15]
set exposure 0.9
set raytracer::phong [0.4 0.8 0.3]
set eye [0.8 3.2 1.75]
set target [0.46 1.06 0.5]
set up [-0.45 1 0]
set fov 25

{ color #70b030 } bud

// The second call is the 21st step of the florets' climb, and carries it on to the tip.
rule bud md unlimited > sphere {
    21 * { ry 137.508 y 0.0165 s 0.985 } 1 * { x 0.66 rz -50 s 0.255 color #74b42c } bud
    { y 0.2987 ry 7.668 s 0.728 h -9 b 1.12 sat 0.97 } bud
    { y 0.02 s 1.1 b 0.5 } sphere
}
