// It neither ends nor shrinks.
set maxdepth unlimited
set maxobjects unlimited
row
rule row { box { x 2 } row }
