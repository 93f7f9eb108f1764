// An endless tree that sways in the wind at every level.
set sky #3a7fd0,#f0eee0
set sun [-0.7 0.6 0.6]
set fog 0.12
set exposure 0.5
set eye [3.6 1.1 4.9]
set target [0.5 1.5 0.5]
set fov 40
{ color #5a3420 } limb
{ y -1 s 2000 1 2000 color #7d9448 } box

rule limb md unlimited {
    { s 0.13 1.04 0.13 } box
    { y 0.5 ry 95 rz (14 + 3 * sin(1.7 * t)) s 0.7 y 0.5 h 2 sat 1.04 b 1.1 } limb
    { y 0.45 ry 200 rz (46 + 4 * sin(2.1 * t + 1)) s 0.58 y 0.5 h 1 sat 1.07 b 1.14 } limb
    { y 0.3 ry 335 rz (52 + 4 * sin(1.3 * t + 2)) s 0.55 y 0.5 h 1 sat 1.07 b 1.14 } limb
}
