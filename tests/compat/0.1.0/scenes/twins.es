set seed 12
twins
rule twins { set seed initial { x 3 } walk set seed initial { x -3 } walk }
rule walk md 5 { box { y 1 rz 25 } walk }
rule walk md 5 { sphere { y 1 rx 25 } walk }
