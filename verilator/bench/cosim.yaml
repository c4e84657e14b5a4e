# The fabric on which co-simulation is timed, at the load that it has by default.
cases:
  - {kind: mesh, size: 4x4, load: 0.3}
