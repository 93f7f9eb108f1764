// The time puts this in the rule table, where a hash of the address makes each choice.
1 * { y (sin(t)) } 34 * { x 1 } pick
rule pick w 2 { { color random } box }
rule pick { { h 90 } sphere }
