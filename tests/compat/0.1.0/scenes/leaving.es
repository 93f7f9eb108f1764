{ x (t) y (1 / (t - 3)) } box
