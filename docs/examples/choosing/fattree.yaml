kind: fattree
size: 16
