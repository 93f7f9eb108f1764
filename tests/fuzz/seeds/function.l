lsystem: 1
derivation length: 9
axiom: A(0)
A(t) --> F(func(SIZE, t)) [+A(t+0.1)] _(0.1) A(t+0.2)
endlsystem
function set: data
projection: perspective
viewpoint: 1,2,3
funcgalleryver 1 1
items: 1
fver 1 1
name: size
samples: 5
points: 4
0 1
0.3 1
0.6 2
1 0
