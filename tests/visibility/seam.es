// Behind the camera of walk.check, the plate ends within a pixel of an equirectangular seam.
{ x -0.5 y -0.5 z -100.5 s 44 3 0.2 } box
{ z 5 } box
