// A sponge whose hue turns at every level; its path dives 60 levels into a corner.
set background #0c1020
{ color #ffa050 } sponge

rule sponge md unlimited > box {
    { s 1/3 x -1 y -1 z -1 } sponge
    { s 1/3 x -1 y -1 h 4 } sponge
    { s 1/3 x -1 y -1 z 1 } sponge
    { s 1/3 x -1 z -1 h 4 } sponge
    { s 1/3 x -1 z 1 h 4 } sponge
    { s 1/3 x -1 y 1 z -1 } sponge
    { s 1/3 x -1 y 1 h 4 } sponge
    { s 1/3 x -1 y 1 z 1 } sponge
    { s 1/3 y -1 z -1 h 4 } sponge
    { s 1/3 y -1 z 1 h 4 } sponge
    { s 1/3 y 1 z -1 h 4 } sponge
    { s 1/3 y 1 z 1 h 4 } sponge
    { s 1/3 x 1 y -1 z -1 } sponge
    { s 1/3 x 1 y -1 h 4 } sponge
    { s 1/3 x 1 y -1 z 1 } sponge
    { s 1/3 x 1 z -1 h 4 } sponge
    { s 1/3 x 1 z 1 h 4 } sponge
    { s 1/3 x 1 y 1 z -1 } sponge
    { s 1/3 x 1 y 1 h 4 } sponge
    { s 1/3 x 1 y 1 z 1 h 23 } sponge
}
