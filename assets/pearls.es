// A pearl that wears nine smaller ones, and so on.
set background #dfe6ee
{ color #c8324b } pearl
{ y -1 s 300 1 300 color #f2efe9 } box

rule pearl md unlimited {
    sphere
    6 * { ry 60 } 1 * { rz -90 y 2/3 s 1/3 h 24 b 1.1 } pearl
    3 * { ry 120 } 1 * { ry 30 rz -35 y 2/3 s 1/3 h 24 b 1.1 } pearl
}
