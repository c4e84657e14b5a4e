# Every kind at 64 endpoints or a few more, shapes that nobody tuned for, and the barrier medium.
cases:
  - {kind: [torus, illiac, systolic], size: 8x8, load: 0.1}
  - {kind: [line, ring, tree], size: 64, load: 0.01}
  - {kind: [chordal, barrel, star, fattree, hypercube, ccc, shuffle], size: 64, load: 0.05}
  - {kind: mesh, size: [7x9, 3x3x5, 5x13], load: 0.1}
  - {kind: mesh, size: 8x8, width: 512, load: 0.1}
  - {kind: mesh, size: 8x8, multicast: true, load: 0.002}
  - {kind: [omega, baseline, cube, crossbar], size: 64, load: 0.1}
  - {kind: [bus, tokenring], size: 64, load: 0.005}
  - {kind: omega, size: 64, control: unit}
  - {kind: omega, size: 64, combine: true}
  - {kind: benes, size: 64}
  - {kind: blockdesign, radix: 9, load: 0.1}
  - {kind: barrier, size: [8x8, 32x32]}
