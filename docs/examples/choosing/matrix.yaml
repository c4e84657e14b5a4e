cases:
  - {kind: fattree, size: 16, traffic: [uniform, transpose], seed: [1, 2]}
