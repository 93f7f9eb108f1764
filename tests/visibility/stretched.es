// Stretched so that a call of `bit` is a point where its caller takes it for a leaf. Some of its
// bodies are empty or small, but a point is its whole box.
set eye [0.5 0.5 2.2]
set target [0.5 0.5 0.5]
12 * { z -0.25 x 0.04 } 3 * { y 0.11 } 1 * { y -0.2 s 2 1 0.3 } row
rule row md unlimited {
    { x -0.27 y -0.27 s 0.45 } row
    { x 0.27 y 0.27 s 0.45 } row
    { x -0.27 y 0.27 s 0.1 0.45 0.1 } bit
    { x 0.27 y -0.27 s 0.1 0.44 0.1 } bit
}
rule bit md unlimited {
    { x -0.25 y -0.25 z -0.25 s 0.5 } bit
    { x 0.25 y 0.25 z 0.25 s 0.5 } bit
    { x 0.25 y -0.25 z 0.25 s 0.5 } bit
    { s 0.2 } box
}
rule bit md unlimited { }
rule bit md unlimited { { x 0.3 y 0.3 s 0.1 } box }
