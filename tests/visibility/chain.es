// A ray down the middle meets the rest of the chain before each box, so its stack grows high.
link
rule link md unlimited { { z -0.5 s 1 1 0.01 hue 5 } box { z 0.015 s 0.98 } link }
