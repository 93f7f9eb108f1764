// A sponge whose hue turns at every level; its path dives 60 levels into a corner.
set background #0c1020
set exposure 0.3
set sun [-0.25 1 0.6]
set fov 45
{ color #ffb878 } sponge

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
    { s 1/3 x 1 y 1 z 1 h -23 } sponge
}
