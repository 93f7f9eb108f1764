// A row of clouds of dust that slides and turns as a whole.
1 * { x (0.5*t) ry (8*t) } 6 * { z -1.5 hue 40 } cell
rule cell md unlimited > box {
  { x -0.3 y -0.3 z -0.3 rx -14 ry -34 s 0.48 } cell
  { x 0.3 y -0.3 z -0.3 rx 78 ry 26 s 0.48 } cell
  { x -0.3 y 0.3 z -0.3 rx -73 rz -107 s 0.48 } cell
  { x 0.3 y 0.3 z 0.3 rx 37 ry 15 s 0.48 } cell
  { x -0.3 y -0.3 z 0.3 ry 53 rz -70 s 0.48 } cell
}
