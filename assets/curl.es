// A spiral that sprouts spirals, which sprout spirals.
set sky #03102a,#17607a
set sun [-0.6 0.9 0.75]
set fog 0.4
set exposure 0.9
set raytracer::phong [0.55 0.7 1]
set eye [-3.6 2.2 11.3]
set target [-1.1 2.65 0.5]
set fov 35

{ y -1 s 3000 1 3000 color #0c3850 } box
{ y -0.9 color #ff7a1c } shoot
{ x 9 y -0.9 z -11 ry 160 s 0.75 color #ff7a1c } shoot
{ x -6 y -0.9 z -20 ry 30 s 1.1 color #ff7a1c } shoot

rule shoot { { rz -26 } curl }

rule curl md unlimited {
    4 * { y 0.22 s 0.988 } 1 * { s 0.6 } sphere
    { y 0.6 ry 14 rz -72 s 0.27 y 0.8 color #ffd460 } curl
    { y 0.2 ry -80 rz -70 ry 90 s 0.13 y 1.5 color #ffd460 } curl
    { y 0.2 ry 100 rz -70 ry -90 s 0.13 y 1.5 color #ffd460 } curl
    { y 0.86 rz 14 ry 0.8 s 0.948 h -1.7 } curl
}
