// The same choices as Structure Synth's, under each setting that bears on them.
#define SETTING set maxdepth 6
SETTING
2 * { x 4 } walk

rule walk md 4 w 3 { box { y 1 rz 20 } walk }
rule walk md 4 weight 2 { sphere { y 1 rx -30 } walk }
rule walk md 4 { grid { z 1 h 40 } walk }
rule walk w -1 { line }
