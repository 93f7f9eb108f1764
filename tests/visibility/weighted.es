// Chooses at random at every level. Each alternative has at least four calls, so any address made
// of the indices 0 to 3 exists.
cell

rule cell w 2 md unlimited > box {
  { x -0.27 y -0.27 z -0.27 s 0.46 } cell
  { x 0.27 y 0.27 z -0.27 s 0.46 hue 20 } cell
  { x 0.27 y -0.27 z 0.27 s 0.46 } cell
  { x -0.27 y 0.27 z 0.27 s 0.46 } cell
}

rule cell md unlimited > box {
  { x 0.3 y -0.3 z -0.3 ry 90 s 0.4 } cell
  { x -0.3 y 0.3 z -0.3 s 0.4 } cell
  { x -0.3 y -0.3 z 0.3 rz 90 s 0.4 hue 50 } cell
  { x 0.3 y 0.3 z 0.3 s 0.4 } cell
  { rx 30 s 0.35 } cell
  { x -0.3 y -0.3 z -0.3 s 0.4 } cell
}
