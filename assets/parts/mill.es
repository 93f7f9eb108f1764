// A windmill, whose sails turn once in eight seconds.
{ y -4.5 s 9.6 1 9.6 color #f0e8d8 } tower
{ y 19.5 s 7.6 5 7.6 color #5a4638 } cone
{ y 5 s 12 0.4 12 color #5a4638 } tube
{ y 17.5 z 4.4 rx -8 rz (45*t) } 4 * { rz 90 } sail

rule tower { 14 * { y 1.5 s 0.972 1 0.972 } 1 * { s 1 1.5 1 } tube }

rule sail {
    { y 6 s 0.35 12.4 0.35 color #5a4638 } box
    { x 1.4 y 7.3 s 2.5 9 0.06 color #fff4e0 } box
    { x 1.4 y 1.6 } 9 * { y 1.15 } 1 * { s 2.8 0.12 0.2 color #5a4638 } box
}
