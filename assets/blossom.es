// Cherry trees in flower; another seed grows another orchard.
set maxobjects unlimited
set sky #4a8cdc,#fdeee0
set sun [-0.7 0.42 1]
set fog 0.12
set exposure 0.9
set eye [1.6 0.85 5.2]
set target [0.6 1.7 0.5]
set fov 38

{ y -0.5 s 3000 1 3000 color #5c8434 } box
{ color #76503c } limb
{ x -4 z -5 ry 70 color #76503c } limb
{ x 3.5 z -7 ry 170 color #76503c } limb
{ x -2 z -13 ry 270 color #76503c } limb
{ x -12 z -14 ry 20 color #76503c } limb

rule limb md 7 > bloom {
    12 * { y 0.055 rz 1 s 0.98 } 1 * { s 0.2 } sphere
    { x -0.06 y 0.58 ry 95 rz 26 s 0.76 } limb
    { x -0.06 y 0.55 ry 215 rz 52 s 0.74 } limb
    { x -0.05 y 0.5 ry 335 rz 58 s 0.7 } limb
}
rule limb md 7 > bloom {
    12 * { y 0.065 rz -2 s 0.98 } 1 * { s 0.2 } sphere
    { x 0.12 y 0.66 ry 40 rz 30 s 0.78 } limb
    { x 0.12 y 0.66 ry 200 rz 46 s 0.76 } limb
}

rule bloom { { color #ff9cb0 } flowers }
rule bloom { { color #ffd0d0 } flowers }
rule bloom w 0.5 { { color #ff7898 } flowers }

rule flowers { 14 * { ry 137 rz 40 s 0.97 } 1 * { y 1.6 s 0.34 } sphere }
