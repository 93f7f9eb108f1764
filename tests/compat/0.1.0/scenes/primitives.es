// One of each primitive, side by side.
{ x -3 ry 20 } box
{ x -1.5 rx 15 } grid
{ s 0.6 0.8 1.2 } sphere
{ x 1.5 } dot
{ x 1.5 y -1 } point
{ x 3 rz 30 } line
{ x -3 y 1.5 } triangle[0,0,0;1.5,0,0.5;0.5,1.2,0]
{ x -1 y 1.5 } tube
{ x 1 y 1.5 } box::shiny
cylinder
template

rule tube { { z 0.5 x 0.4 rz 15 } mesh }
