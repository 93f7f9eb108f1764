// Twigs with a plate and turned calls of several sizes. The second is stretched and the third is
// sheared, so that the sizes of their calls do not tell which of those are points.
set eye [0.5 0.9 3.6]
set target [0.5 0.9 0.5]
{ x -1.2 } twig
{ s 0.5 1.2 1 } twig
{ x 1.1 rz 30 s 1.2 0.7 1 rz -30 } twig
rule twig md unlimited {
    3 * { y 0.25 } 1 * { y -0.4 s 0.04 0.25 0.04 } box
    { y -0.2 s 0.7 0.1 0.5 } box
    { y 0.4 ry 137 rz 25 s 0.65 y 0.2 } twig
    { y 0.1 rx 40 rz 60 s 0.5 y 0.2 } twig
    { y 0.3 ry 200 rz 50 s 0.5 y 0.2 } twig
    { y -0.1 ry 160 rz 70 s 0.3 y 0.2 } twig
}
