# One small fabric of each family, for every change. all.yaml has the rest.
cases:
  - {kind: mesh, size: 3x2, seed: [1, 2]}
  - {kind: ring, size: 3, conflict: drop, pipeline: 2, link-stages: 1}
  - {kind: omega, size: 4, control: [packet, unit]}
  - {kind: omega, size: 4, combine: true}
  - {kind: [crossbar, bus, tokenring], size: 3}
  - {kind: blockdesign, radix: 3, paths: 2}
  - {kind: barrier, size: 3x3}
