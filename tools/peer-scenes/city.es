// For tools/cycles: 100,801 boxes, as towers on a floor.
set maxobjects unlimited
set eye [34 17 44]
set target [3 0 8]
set fov 45

{ y -1 s 400 1 400 color #b8b0a0 } box
1 * { x -45.75 z -45.75 } 60 * { x 1.5 } 60 * { z 1.5 } plot

rule plot { { ry (40*rand) s 1 (0.08 + 0.25*rand2^4) 1 color #e0b890 h (200*rand3^3) } tower }
rule tower { { y -1 } storeys }
rule storeys { 28 * { y 1.02 ry 3 s 0.975 1 0.975 } 1 * { s (0.75 + 0.25*rand) 1 0.8 } box }
