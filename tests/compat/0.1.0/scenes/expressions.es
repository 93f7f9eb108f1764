{ x (1 + 2 * 3 - 4 / 8) y (2 ^ 3 ^ 0.5) z (-2 ^ 2) } box
{ x (sin(pi / 6)) y (cos(1)) z (abs(-1.5)) } box
{ x (sqrt(2)) y (min(1, 2)) z (max(1, 2)) h (360 / 7) } box
4 * { x 2 } 1 * { y (rand) z (rand2) rx (90 * rand3) s (0.5 + rand4) } box
