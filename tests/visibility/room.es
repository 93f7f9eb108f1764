// A closed room with no symmetry, and an endless rule in one corner of it.
{ y -3 s 14 0.2 12 color gray } box
{ y 4 rz 4 s 14 0.2 12 color white } box
{ x -5 s 0.2 9 12 color teal } box
{ x 6 ry 7 s 0.2 9 13 color olive } box
{ z -4 s 14 9 0.2 color navy } box
{ z 5 rx -5 s 14 9 0.2 color maroon } box
{ x 0.3 y 2.6 z 0.2 s 1.2 color gold } sphere
{ x -0.4 y -2 z -0.1 rx 20 rz 35 color orange } box
{ x 0.1 y 0.4 z 3 rz 70 s 0.1 5 0.1 color lime } box
9 * { ry 37 y 0.3 hue 31 } 1 * { x 3 y -1.5 s 0.7 } sphere
{ x -2.5 y -0.5 z -2 ry 25 s 2.5 } cell

rule cell md unlimited > box {
  { x -0.25 y -0.25 z -0.25 s 0.5 } cell
  { x 0.25 y 0.25 z -0.25 s 0.5 } cell
  { x 0.25 y -0.25 z 0.25 ry 90 s 0.5 } cell
  { x -0.25 y 0.25 z 0.25 s 0.5 } cell
}
