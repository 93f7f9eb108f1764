// Planes and rows that are long and thin, so that no one order is front to back for every pixel.
99999 * { x 1.5 } plane
rule plane { 99999 * { y 1.5 } row }
rule row { 99999 * { z 1.5 } box }
