// Embers that whirl round a core, fast enough to shed particles.
set background #08060c
{ s 1.4 color #ff6a1e } sphere
1 * { color #ffd040 } 60 * { h -0.8 }
    1 * { rx (180 * rand) rz (180 * rand2) ry (360 * rand3 + (160 + 140 * rand) * t)
          x (1.3 + 1.6 * rand2) rx (400 * t) s 0.3 } ember

rule ember md unlimited > box {
    { x 0.25 y 0.25 z 0.25 s 1/2 } ember
    { x -0.25 y -0.25 z 0.25 s 1/2 h -6 } ember
    { x -0.25 y 0.25 z -0.25 s 1/2 sat 0.9 } ember
    { x 0.25 y -0.25 z -0.25 s 1/2 } ember
}
