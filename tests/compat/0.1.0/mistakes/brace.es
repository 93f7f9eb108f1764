{ x 1 box
