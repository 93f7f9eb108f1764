// A city of towers that carry smaller towers, on islands that carry smaller islands.
set sky #04307c,#ffb884
set sun [-0.75 0.36 0.8]
set fog 0.13
set exposure 0.9
set raytracer::phong [0.36 0.85 0.7]
set eye [1.55 0.95 3.15]
set target [0.28 1.04 0.5]
set fov 34

{ y -0.5 s 600 1 600 color #0e5a78 } box
{ s 2.2 color #f6e2c8 } citadel
8 * { ry 45 } 1 * { x 1.75 ry 45 s 0.8 color #f6e2c8 } island
17 * { ry 21.18 } 1 * { x 3.9 s 1.15 color #f6e2c8 } island
21 * { ry 17.14 } 1 * { x 7 s 1.5 color #f6e2c8 } island
24 * { ry 15 } 1 * { x 12 s 2.3 color #f6e2c8 } island

rule island md unlimited w 2 { citadel }
rule island md unlimited w 1.5 { 4 * { ry 90 } 1 * { s 0.42 x 0.66 z 0.66 } island }

rule citadel md unlimited {
    { y 0.005 s 0.96 0.01 0.96 b 0.8 } box
    { y 0.015 s 0.46 0.03 0.46 } box
    { y 0.03 } tower
    4 * { ry 90 } 1 * { y 0.01 x 0.34 z 0.34 s 0.27 } citadel
    4 * { ry 90 } 1 * { y 0.01 x 0.36 s 0.22 } island
}

rule tower md unlimited {
    4 * { ry 90 } 1 * { x 0.085 y 0.09 z -0.119 } 5 * { z 0.034 } 1 * { s 0.013 0.18 0.013 } box
    { y 0.09 s 0.12 0.18 0.12 color #b83420 } box
    { y 0.004 s 0.36 0.008 0.36 } box
    { y 0.183 s 0.21 0.008 0.21 } box
    { y 0.191 s 0.23 0.008 0.23 } box
    { y 0.215 s 0.165 } dome
    4 * { ry 90 } 1 * { x 0.14 y 0.008 z 0.14 s 0.33 } tower
    4 * { ry 90 } 1 * { x 0.08 y 0.195 z 0.08 s 0.19 } tower
    { y 0.28 s 0.46 } tower
}

rule dome w 3 { { color #0fa8a8 } sphere }
rule dome { { color #ffb020 } sphere }
