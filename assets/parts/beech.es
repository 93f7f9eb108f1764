// A beech, 13 units tall. Its leaves take the colour of the call.
set maxobjects unlimited

{ y 0.2 s 0.55 4.6 0.55 color #6a5442 } tube
{ y 2.4 s 3.1 } limb as crown

rule limb md 5 > twig {
    { y 0.5 s 0.15 1.03 0.15 color #6a5442 } tube
    { y 1 ry 100 rz 16 s 0.72 } limb
    { y 0.85 ry 215 rz 52 s 0.7 h 3 } limb
    { y 0.55 ry 345 rz 64 s 0.7 h -3 b 0.97 } limb
}

rule twig {
    { y 0.8 s 0.022 1.6 0.022 color #6a5442 } tube
    7 * { y 0.2 ry 137 } 1 * { rx 62 } leaf
    { y 1.6 rx 12 } leaf as tip
}

// Two halves, folded a little along the midrib.
rule leaf {
    { y 0.56 s 0.016 1.12 0.016 sat 0.75 b 1.2 } cone
    { y 0.14 ry 14 } half
    { y 0.14 fx ry 14 } half
}

rule half { 10 * { } panel((i - 1)/10, i/10) }

// The veins start at heights lo and hi of the midrib, and reach out as far as the leaf is wide there.
rule panel(lo, hi) { strip(lo, hi - lo, 0.33 * sin(pi * lo^0.75), 0.33 * sin(pi * hi^0.75) + 0.001) }

rule strip(lo, rise, near, far) {
    { y (lo) matrix (far) 0 0 (rise + 0.6*far) (rise) 0 0 0 1 } facet
    { y (lo) matrix (near + 0.001) (far) 0 (0.6*near) (rise + 0.6*far) 0 0 0 1 b 0.93 } facet
    { y (lo + rise) rz -59 y (0.58*far) s 0.007 (1.16*far) 0.007 sat 0.75 b 1.2 } cone
}

rule facet { triangle[0.5,0.5,0.5; 1.5,0.5,0.5; 0.5,1.5,0.5] }
