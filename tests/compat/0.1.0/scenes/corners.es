// Four corners of a cube, within each other.
#define DEPTH unlimited
cell
rule cell md DEPTH > box {
    { x -0.25 y -0.25 z -0.25 s 1/2 } cell
    { x 0.25 y 0.25 z -0.25 s 1/2 } cell
    { x 0.25 y -0.25 z 0.25 s 1/2 } cell
    { x -0.25 y 0.25 z 0.25 s 1/2 h 20 } cell
}
