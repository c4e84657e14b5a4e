kind: mesh
size: 4x4
