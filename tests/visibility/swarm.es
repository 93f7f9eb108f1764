// 65,536 roots. Each bobs and spins in its own way, and is an endless rule.
1 * { x -129 z -129 } 256 * { x 1 } 256 * { z 1 } mover

rule mover { { y (0.6 * sin(2 * t + 6.28 * rand)) ry (90 * t * (rand + 0.3)) s 0.6 } cell }

rule cell md unlimited > box {
  { x -0.25 y -0.25 z -0.25 s 0.5 } cell
  { x 0.25 y 0.25 z -0.25 s 0.5 } cell
  { x 0.25 y -0.25 z 0.25 s 0.5 } cell
  { x -0.25 y 0.25 z 0.25 s 0.5 } cell
}
