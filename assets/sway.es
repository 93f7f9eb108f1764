// An endless tree that sways in the wind at every level.
set background #cfe3f2
{ color #6b4426 } limb
{ y -1 s 200 1 200 color #8fae6b } box

rule limb md unlimited {
    { s 0.13 1 0.13 } box
    { y 0.5 ry 95 rz (14 + 3 * sin(1.7 * t)) s 0.7 y 0.5 h 5 b 1.06 } limb
    { y 0.45 ry 200 rz (46 + 4 * sin(2.1 * t + 1)) s 0.58 y 0.5 h 8 b 1.08 } limb
    { y 0.3 ry 335 rz (52 + 4 * sin(1.3 * t + 2)) s 0.55 y 0.5 h 8 b 1.08 } limb
}
