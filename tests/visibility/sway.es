// An endless tree whose angles swing at every level.
branch

rule branch md unlimited {
  { s 0.12 1 0.12 } box
  { y 0.5 rz (35 + 10 * sin(2 * t)) s 0.6 y 0.5 hue 12 } branch
  { y 0.5 ry 120 rz (35 + 10 * sin(2 * t + 2)) s 0.6 y 0.5 hue 12 } branch
  { y 0.5 ry 240 rz (35 + 10 * sin(2 * t + 4)) s 0.6 y 0.5 hue 12 } branch
}
