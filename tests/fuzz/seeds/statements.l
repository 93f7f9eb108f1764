#define N 4
#define HALF(x) ((x)/2)
#if defined(N) && N > 2
#include "data"
#else
#endif
lsystem: 1
define: { array a[2,2] = {1, 2, 3, 4}; }
Start: { n = 0; srand(2); }
EndEach: { do { n = n + 1; } while (n % 3); }
derivation length: N
ignore: +-
axiom: S A(1) ?P(0,0,0) ?(2,0.5) B $
S < A(x) > ?P(p,q,r) : { y = HALF(x); } q < 3 { if (y > 0) { a[1,0] = y; } else { y = 1; } } -->
	F(a[1][0]) [+(nran(30,2)) A(y)] S A(y) : 2
F(x) > [+(t)=] : x < 0.2 --> %
decomposition
maximum depth: 3
A(x) : x > 0.4 --> A(x*bran(2,3)) F(x ? W : 0)
homomorphism: warnings
seed: 3
S --> {.f+f+f} @O @o(1) @bc(2) @v @R(1,1,0) @M(1,2,3) #(2);(3)
endlsystem
lsystem: 2
B --> FB
endlsystem
initial line width: 2 pixels
tropism: T: 0 1 0 A: 30 E: 0.2
torque: T: 1 0 0 E: 0.1
box: x: 0,1 y: 0,1 z: 0,1
light: V: 1 1 1
z buffer: off
#define W 2
abcdefghijklmn