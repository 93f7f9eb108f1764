// The Menger sponge, without end.
{ color #e8dcc4 } sponge

rule sponge md unlimited > box {
    { s 1/3 x -1 y -1 z -1 } sponge
    { s 1/3 x -1 y -1 } sponge
    { s 1/3 x -1 y -1 z 1 } sponge
    { s 1/3 x -1 z -1 } sponge
    { s 1/3 x -1 z 1 } sponge
    { s 1/3 x -1 y 1 z -1 } sponge
    { s 1/3 x -1 y 1 } sponge
    { s 1/3 x -1 y 1 z 1 } sponge
    { s 1/3 y -1 z -1 } sponge
    { s 1/3 y -1 z 1 } sponge
    { s 1/3 y 1 z -1 } sponge
    { s 1/3 y 1 z 1 } sponge
    { s 1/3 x 1 y -1 z -1 } sponge
    { s 1/3 x 1 y -1 } sponge
    { s 1/3 x 1 y -1 z 1 } sponge
    { s 1/3 x 1 z -1 } sponge
    { s 1/3 x 1 z 1 } sponge
    { s 1/3 x 1 y 1 z -1 } sponge
    { s 1/3 x 1 y 1 } sponge
    { s 1/3 x 1 y 1 z 1 } sponge
}
