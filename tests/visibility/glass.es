// Every kind of solid, seen through others, on a floor that is split into cells.
1 * { a 0.4 } 5 * { x 0.7 ry 20 hue 30 } things
{ y -3 s 30 0.1 30 color grey } box
rule things {
  sphere { y 1.2 } box { y -1 } line { y -2 } dot { z 2 } grid
  triangle[0,0,0;1,0,0;0.5,1,3]
}
