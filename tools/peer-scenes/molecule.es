// For tools/cycles: 39,364 spheres and tubes, over a floor.
set eye [5 6 7]
set target [0.5 2.6 0.5]
set fov 36

{ y -3.2 s 200 1 200 color #c0c0c8 } box
{ y 1 s 2 color #f08060 } atom

rule atom md 9 {
    sphere
    3 * { ry 120 h 9 } 1 * { rz 62 } bond
}
rule bond {
    { y 0.6 s 0.14 1 0.14 sat 0.3 } tube
    { y 1.15 ry 35 s 0.58 } atom
}
