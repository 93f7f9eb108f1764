#define LIMIT set md 5
#define SCALE 0.7
LIMIT
fork
rule fork { box { x 1 rz 30 s SCALE } fork { y 1 rx 40 s SCALE } fork }
