{ x (2 * sin(t)) ry (40 * t) h (60 * t) } box
1 * { y 2 x -3 } 4 * { x 1.2 rz (10 * cos(t)) } 1 * { s (0.7 + 0.2 * sin(2 * t)) } box
1 * { y -2 x -3 } 3 * { x 2 } 1 * { y (sin(t + 6 * rand)) } sphere
