// Depth limits, successors, and names in any case.
Stem
{ x 4 } zig
{ x 8 } ends

RULE stem MD 4 > tip { BOX { y 1 rz 12 s 0.9 } STEM }
rule tip { { s 0.5 } sphere }
rule zig maxdepth 2 > zag { box { y 1 rz 30 } zig }
rule zag md 2 { grid { y 1 rz -50 } zig }
rule ends md 3 { box { z 1 } ends }
