// Rods and plates, turned, sheared and mirrored, on a thin floor 600 units wide.
{ y -0.55 s 600 0.1 600 color gray } box
24 * { ry 15 hue 15 } 1 * { x 4 } tower
40 * { ry 9 } 1 * { x 2 y 2 rz 25 s 0.03 6 0.03 color white } box
{ y 1 s 1.5 color gold } sphere

rule tower md 12 {
  { s 0.9 0.02 0.7 } box
  { x 0.4 y 0.2 s 0.04 0.45 0.04 } box
  { x -0.4 y 0.2 fx m 1 0.5 0 0 1 0 0 0 1 s 0.02 0.4 0.5 } box
  { y 0.4 ry 14 rz 2 s 0.95 } tower
}
