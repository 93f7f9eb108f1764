// The camera is given in the frame of a call.
set at 1.0
set eye [1.4 1.2 1.6]
set target [0.5 0.5 0.5]
set lens fisheye360
set raytracer::dof [0.273,0.01]
set raytracer::samples 4
{ y -3 s 9 1 9 } box
{ x 2 ry 30 s 0.5 } pair
rule pair { { rz 20 s 2 } box { x -3 s 3 } sphere }
