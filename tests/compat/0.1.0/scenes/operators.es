/* Each operator that changes the frame,
   and their order. */
{ x 2 } box
{ y -1.5 } box
{ z 1/3 } box
{ x 4 rx 25 } box
{ x 6 ry -40 } box
{ x 8 rz 70 } box
{ rz 70 x 8 } box
{ y 2 s 0.5 } box
{ y 4 s 0.5 2 1.5 x 1 } box
{ z 2 ry 10 fx } box
{ z 4 ry 10 fy } box
{ z 6 ry 10 fz } box
{ x -2 matrix 1 0.2 0 0 0.9 0.3 0.1 0 0.8 } box
{ x -4 m 0 1 0 1 0 0 0 0.5 1 } box
{ x -6 reflect 1 2 0.5 } box
{ y -3 s 1 0 1 } box
3 * { x 1.5 rz 10 } 2 * { z -2 s 0.8 } box
0 * { x 1 } box
