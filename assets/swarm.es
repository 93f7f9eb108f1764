// 65,536 endless crystals that bob and spin, each in its own way.
set sky #060a20,#3a2c60,#080a18
set fog 0.15
set exposure 0.6
set eye [-14 7 20]
set target [0 -1 0]

1 * { x -257 z -257 color #40c8ff } 256 * { x 2 h 1.4 } 256 * { z 2 h 2 }
    1 * { y (0.8 * sin(2 * t + 2 * pi * rand)) ry (90 * t + 360 * rand) } crystal

rule crystal md unlimited > box {
    4 * { ry 90 } 1 * { x 0.4 s 0.45 h 8 } crystal
    { y 0.5 s 0.45 sat 0.8 } crystal
    { y -0.5 s 0.45 b 0.85 } crystal
}
