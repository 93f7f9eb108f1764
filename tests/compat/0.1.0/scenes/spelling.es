// A byte-order mark, tabs, CRLF and words that touch.
2*{x	.5	y 1}	r
rule r md 1>box{{z 1}r}
// /* opens a block even here
sphere
*/
