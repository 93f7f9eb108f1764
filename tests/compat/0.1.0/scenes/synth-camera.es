// The camera as Structure Synth saves it.
set translation [0.4 -0.3 -20]
set rotation [0.866025 0.17101 -0.469846 0 0.939693 0.34202 0.5 -0.296198 0.813798]
set pivot [0.2 0.1 -0.3]
set scale 1.3
set perspective-angle 25
5 * { ry 72 y 0.3 } 1 * { x 1.6 y -1.2 s 1.5 } box
