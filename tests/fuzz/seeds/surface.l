lsystem: 1
derivation length: 1
axiom: ~s(1,2,3) @PS(0,2) f @PC(0,1,1) @PD(0,2,2)
endlsystem
surface: s data 1 2 2
tsurface: t data 1
CONTACT POINT X: 0 Y: 0 Z: 0
END POINT X: 0 Y: 1 Z: 0
HEADING X: 0 Y: 1 Z: 0
UP X: 0 Y: 0 Z: 1
SIZE: 1
patch
TOP COLOR: 0
BR: ~
0 0 0 1 0 0 2 0 0 3 0 0
0 1 0 1 1 1 2 1 1 3 1 0
0 2 0 1 2 1 2 2 1 3 2 0
0 3 0 1 3 0 2 3 0 3 3 0
triangle 0 0 0 1 0 0 0 1 0
