lsystem: 1
ring lsystem
derivation length: 3
axiom: @#(1) @Gs A @Ge(3) {(4) f+f+f.(2) }(4)
A --> @Gt(1,2) @Gr(10,1,-20,1) f(curveX(1,0.5)) !(curveGAL(1)) @Gc(2) [+A] A
endlsystem
contour: 1 data
twist of cylinders: on
line style: cylinder
cver 1 3
points: 3 5
type: or
-1 0 0 2
0 1 0 1
1 0 0 2
