// A shell of beads, from one ring that turns and shrinks.
set sky #3070b0,#f8dcc0
set sun [-0.8 0.55 0.7]
set fog 0.1
set exposure 0.7
set raytracer::phong [0.42 0.75 0.8]
set eye [2.3 0.5 8]
set target [-0.2 0.15 0.5]
set fov 29

{ y -2.25 s 900 1 900 color #24586a } box
{ x -1.5 rz -8 x 1.5 color #ffecd4 } whorl

rule whorl md unlimited {
    30 * { ry 12 } 1 * { x 0.75 s 0.2 } sphere
    1 * { ry -120 } 7 * { ry 30 } 1 * { x 0.8 rz -90 s 0.15 color #d0401c } spine
    { x -1.5 rz -4 s 0.988 x 1.5 } whorl
}

rule spine md unlimited {
    sphere
    { y 0.55 rz 9 s 0.8 h 4 b 1.05 } spine
}
