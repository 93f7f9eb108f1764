// A heap of puffs, each of which carries smaller ones.
set maxobjects unlimited

{ color white } heap

rule heap {
    puff
    { x 0.55 y -0.1 z 0.1 ry 70 s 0.75 } puff
    { x -0.6 y -0.12 z -0.1 ry 160 s 0.7 } puff
    { y -0.2 } 11 * { ry 137 } 1 * { x 0.8 s 0.5 } puff
    { x 1.3 y -0.24 ry 250 s 0.4 } puff
    { x -1.35 y -0.25 z 0.1 ry 20 s 0.36 } puff
}

rule puff md 3 > sphere {
    sphere
    5 * { ry 75 } 1 * { rz 88 y 0.33 s 0.5 } puff
    3 * { ry 125 } 1 * { rz 38 y 0.3 s 0.55 } puff
}
