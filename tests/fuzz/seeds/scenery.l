lsystem: 1
derivation length: 12
axiom: F
F --> F[+F] : 1
F --> FF : 2
endlsystem
background scene: data
material 0 0 0 1 1 0 0 1 0 0 0 1 0 0 0 1 9
pushmatrix rotate 30 0 1 0 scale 1 2 1 sphere 1 popmatrix
cone 1 0 2 box 1 2 3 polygon 0 0 0 1 0 0 0 1 0 mesh 0 0 0 1 0 0 0 1 0 1 1 0
