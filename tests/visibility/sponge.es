// The endless Menger sponge, from 0 to 1. Call 0 is the corner at the origin, and 19 the opposite.
sponge

rule sponge md unlimited > box {
  { s 1/3 x -1 y -1 z -1 } sponge
  { s 1/3 x -1 y -1 z 0 } sponge
  { s 1/3 x -1 y -1 z 1 } sponge
  { s 1/3 x -1 y 0 z -1 } sponge
  { s 1/3 x -1 y 0 z 1 } sponge
  { s 1/3 x -1 y 1 z -1 } sponge
  { s 1/3 x -1 y 1 z 0 } sponge
  { s 1/3 x -1 y 1 z 1 } sponge
  { s 1/3 x 0 y -1 z -1 } sponge
  { s 1/3 x 0 y -1 z 1 } sponge
  { s 1/3 x 0 y 1 z -1 } sponge
  { s 1/3 x 0 y 1 z 1 } sponge
  { s 1/3 x 1 y -1 z -1 } sponge
  { s 1/3 x 1 y -1 z 0 } sponge
  { s 1/3 x 1 y -1 z 1 } sponge
  { s 1/3 x 1 y 0 z -1 } sponge
  { s 1/3 x 1 y 0 z 1 } sponge
  { s 1/3 x 1 y 1 z -1 } sponge
  { s 1/3 x 1 y 1 z 0 } sponge
  { s 1/3 x 1 y 1 z 1 } sponge
}
