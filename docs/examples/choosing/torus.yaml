kind: torus
size: 4x4
