# Odd sizes, wide data, and the options that change a fabric most.
cases:
  - {kind: mesh, size: [7x9, 3x3x5, 5x13], load: 0.1}
  - {kind: [crossbar, omega], size: 65, load: 0.1}
  - {kind: [bus, tokenring], size: 65, load: 0.005}
  - {kind: mesh, size: 8x8, width: 512, load: 0.1}
  - {kind: [crossbar, omega], size: 64, width: 512, load: 0.1}
  - {kind: [bus, tokenring], size: 64, width: 512, load: 0.005}
  - {kind: benes, size: 64, width: 512}
  - {kind: mesh, size: 8x8, multicast: true, load: 0.002}
  - {kind: omega, size: 64, combine: true}
  - {kind: omega, size: 64, control: [unit, partial, stage]}
  - {kind: baseline, size: 64, control: unit}
  - {kind: benes, size: 64, pipeline: 0}
  - {kind: bus, size: 64, buses: 4, load: 0.005}
  - {kind: bus, size: 64, cluster: 8, load: 0.005}
  - {kind: bus, size: 64, arbiter: lru, load: 0.005}
