// A house, 7 units wide and 10 long. Its walls take the colour of the call.
set material lamp light 1.5

{ y 1.5 s 7 9 10 } box
{ y 6 s 1 0.9 1 rz 45 s 4.94 4.94 9.98 } box
2 * { ry 180 } side
{ x 1.2 y 9 z 2 s 0.8 2.4 0.8 color #8a5a48 } box

rule side {
    { x 2 y 7.55 rz -42 s 5.7 0.3 11 color #b4532e } box
    { x 3.5 y -0.6 z -6 } 2 * { y 2.6 } 3 * { z 3 } window
    { x -4.5 y -0.6 z 5 } 2 * { y 2.6 } 2 * { x 3 } 1 * { ry 90 } window
}

rule window {
    { s 0.1 1.6 1.3 color #5a4030 } box
    { s 0.16 1.3 1 color #ffc060 } box::lamp
}
