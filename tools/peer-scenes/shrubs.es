// For tools/cycles: shrubs of tubes, with thin boxes for leaves.
set maxobjects unlimited
set eye [9 3.2 11]
set target [0.5 1.4 0.5]
set fov 45

{ y -1 s 200 1 200 color #8c7858 } box
1 * { x -9 z -9 } 5 * { x 3 } 5 * { z 3 } 1 * { x (rand) z (rand2) ry (360*rand3) color #80603c } twig

rule twig md 6 > spray {
    { s 0.09 1 0.09 } tube
    3 * { ry 120 } 1 * { y 0.5 ry (50*rand) rz (18 + 30*rand2) s 0.68 y 0.5 } twig
}
rule spray { 2 * { ry 170 } 1 * { x 0.6 rz (50*rand) s 1.5 0.03 0.7 color #70b038 h (-45*rand2) } box }
