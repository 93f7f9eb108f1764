// Solids all round the eye, with no symmetry, under every setting of the light.
set eye [0.3 1.2 0.8]
set target [3 0.6 -1]
set up [0.1 1 0]
set fov 70
set shade lit
set background #102030
set sky navy,wheat,#333
set sun [1 2 0.5]
set fog 0.1
set exposure 0.5
set raytracer::light [0 5 0]
set raytracer::shadows false
set raytracer::phong [0.5 0.7 0.2]

{ y -1 s 14 0.2 14 } box
7 * { ry 47 y 0.2 } 1 * { x 4 rz 10 s 1 2.5 1.4 } box
5 * { ry 70 y 0.5 } 1 * { z 3 s 1.3 } sphere
{ x 1 y 5 rx 20 s 3 0.3 2 a 0.5 } box
