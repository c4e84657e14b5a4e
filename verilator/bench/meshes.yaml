# Meshes with 2 virtual channels of 4 flits, under uniform 4-flit packets: at about
# half of what the bisection allows, and at a tenth of that.
cases:
  - {kind: mesh, size: 8x8, load: [0.255, 0.0255]}
  - {kind: mesh, size: 16x16, load: [0.1275, 0.01275]}
  - {kind: mesh, size: 32x32, load: [0.064, 0.0064]}
