// A pearl that wears nine smaller ones, and so on.
set sky #7f9fd0,#f4ece4
set fog 0.12
set exposure 0.4
set fov 32

{ color #14306e } pearl
{ y -1 s 900 1 900 color #e4dcd2 } box

rule pearl md unlimited {
    sphere
    6 * { ry 60 } 1 * { rz -90 y 2/3 s 1/3 h -14 sat 0.72 b 1.5 } pearl
    3 * { ry 120 } 1 * { ry 30 rz -35 y 2/3 s 1/3 h -14 sat 0.72 b 1.5 } pearl
}
