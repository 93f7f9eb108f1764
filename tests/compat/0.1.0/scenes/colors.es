box
{ x 1 hue 70 } box
{ x 2 h -100 sat 0.5 } box
{ x 3 brightness 0.6 } box
{ x 4 b 0.5 b 1.5 } box
{ x 5 alpha 0.5 } box
{ x 6 a 0.8 } faint
{ x 7 color #3a7 } box
{ x 8 c #20c0f0 h 30 } box
{ x 9 color #80ff8000 } box
{ x 10 color SteelBlue } box
{ x 11 color orange blend navy 0.4 } box
{ x 12 color random } box
4 * { y 1 h 100 sat 0.8 } box

rule faint { { a 0.5 } box }
