# Every kind and mode at small sizes: `make regress`.
cases:
  # Direct networks, and their awkward shapes.
  - {kind: mesh, size: [1, 1x3, 2x2, 3x3, 2x2x2], seed: [1, 2]}
  - {kind: mesh, size: 2x2, traffic: [transpose, bitcomp, "hotspot:0,3"], load: 0.9}
  - {kind: mesh, size: 2x2, packet: [1, 40], stall: [0, 0.8], pause: [0, 0.5]}
  - {kind: torus, size: [2x2, 3x3, 1x4], seed: [1, 2]}
  - {kind: torus, size: 5, folded: true}
  - {kind: torus, size: 3x2, unidirectional: true}
  - {kind: ring, size: 5, unidirectional: [false, true], seed: [1, 2]}
  - {kind: illiac, size: 3x3}
  - {kind: systolic, size: 3x2}
  - {kind: [line, barrel, star, tree, hypercube], size: 4, seed: [1, 2]}
  - {kind: chordal, size: 6, chord: 3}
  - {kind: [ccc, shuffle], size: 8}
  - {kind: fattree, size: 4, radix: 2, routing: [nca, adaptive]}
  - {kind: custom, links: [[0, 1], [1, 2], [2, 0], [2, 3], [3, 4]]}

  # The router's modes.
  - {kind: mesh, size: 3x2, routing: [dor, yx, adaptive, quadrant, table], seed: [1, 2]}
  - {kind: mesh, size: 2x2, vcs: [1, 3], depth: [1, 3]}
  - {kind: line, size: 2, vcs: 16}
  - {kind: mesh, size: 2x2, speedup: true}
  - {kind: mesh, size: 2x2, switching: [wormhole, circuit], seed: [1, 2]}
  - {kind: mesh, size: 2x2, switching: [cut-through, store-forward], max-packet: 5, seed: [1, 2]}
  - {kind: mesh, size: 2x2, conflict: [block, buffer, drop, detour], load: [0.3, 0.9]}
  - {kind: mesh, size: 3x2, multicast: true, traffic: [uniform, broadcast]}
  - {kind: hypercube, size: 4, multicast: true}
  - {kind: mesh, size: 2x2, pipeline: 2, link-stages: [0, 2]}
  - {kind: mesh, size: 2x2, forwards: [[1, 3]]}

  # Payloads, names and targets.
  - {kind: line, size: 3, width: [1, 65]}
  - {kind: line, size: 3, width: 128, keep: true, user: 3, name: wide}
  - {kind: line, size: 2, target: [generic, xilinx, intel, ice40], depth: 40}

  # Multistage networks.
  - {kind: [omega, baseline, cube], size: 8, inverse: [false, true], seed: [1, 2]}
  - {kind: omega, size: [2, 5], control: packet}
  - {kind: omega, size: 4, depth: 3, pipeline: 2, link-stages: 1}
  - {kind: [omega, baseline], size: 8, control: unit, pipeline: [0, 1]}
  - {kind: cube, size: 8, control: [stage, partial]}
  - {kind: benes, size: 8}
  - {kind: omega, size: 4, combine: true, traffic: [uniform, "hotspot:1"]}
  - {kind: omega, size: 4, combine: true, words: 4, outstanding: 2, memory: [false, true], separate: [false, true]}

  # Crossbars, buses and token rings.
  - {kind: [crossbar, bus], size: 5, arbiter: [round-robin, fixed, slots, lru, fcfs], seed: [1, 2]}
  - {kind: [crossbar, bus, tokenring], size: [1, 4], seed: [1, 2]}
  - {kind: crossbar, size: 4, multicast: true}
  - {kind: [crossbar, bus], size: 3, depth: 5, pipeline: 2}
  - {kind: tokenring, size: 3, link-stages: 2}
  - {kind: bus, size: 6, buses: 2}
  - {kind: bus, size: 6, cluster: 3}

  # Block designs.
  - {kind: blockdesign, radix: 3, paths: [1, 2], seed: [1, 2]}
  - {kind: blockdesign, radix: 3, offsets: [0, 2, 3]}
  - {kind: blockdesign, radix: 3, levels: 2}

  # The barrier medium.
  - {kind: barrier, size: [1, 5, 3x3, 2x2x2], seed: [1, 2]}
  - {kind: barrier, size: 4x3, layers: 2, virtual: 3, root: [center, corner], groups: [1, 6]}
  - kind: barrier
    size: 3x2
    program: [{barrier: all}, {barrier: low, group: 0-2}, {barrier: high, group: 3-5}, {barrier: again}]
  - {kind: mesh, size: 2x2, barrier: true}
