#define SIDE 0.5
  #define GAP 2 // indented, and with a comment
#define TURN 15 (float:0-90)
#define COUNT 3 (int:1-9)
#define shape box
COUNT * { x GAP rz TURN s SIDE } shape
(COUNT * 2) * { y (GAP / 2) } sphere
2.0 * { z random[1,3] } shape
{ x -GAP } shape
