// A church with a spire, 50 units tall.
{ color #ecdfc4 } church

rule church {
    { y 4 z -14 s 12 14 24 } box
    { y 11 z -14 rz 45 s 8.48 8.48 23.9 } box
    { y 4 z -26 s 10 14 10 } tube
    { y 13.5 z -26 s 11 5 11 color #a04a2c } cone
    { z -14 } 2 * { ry 180 } side
    { y 12.5 s 7.5 31 7.5 } box
    { y 11 } 2 * { y 8.5 } 1 * { s 8.2 0.6 8.2 } box
    { y 39 s 8 22 8 color #4f8f7c } cone
    { y 50 s 1.1 color gold } sphere
    4 * { ry 90 } face
}

rule side {
    { x 3.3 y 14 rz -45 s 9.6 0.4 25 color #a04a2c } box
    { x 6 y 6 z -12 } 4 * { z 4.8 } 1 * { rz 90 } arch
}

rule face {
    { x 3.75 y 23 rz 90 } arch
    { x 3.75 y 16 rz 90 s 3 0.3 3 color #e0b040 } tube
    { x 3.4 y 30.5 z 3.4 s 1.6 5 1.6 color #4f8f7c } cone
}

rule arch {
    { s 3.4 0.2 1.8 color #38343c } box
    { x 1.7 s 1.8 0.2 1.8 color #38343c } tube
}
