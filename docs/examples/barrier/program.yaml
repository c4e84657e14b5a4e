# A program that splits its nodes in two, frees the halves, and splits them another way.
kind: barrier
size: 4x4
layers: 1
virtual: 3
program:
  - barrier: loaded # no group means all nodes
  - {barrier: top, group: 0-7}
  - {barrier: bottom, group: 8-15}
  - barrier: exchanged
  - if: converged
    then:
      - {barrier: writers, group: [0, 5, 10]}
    else:
      - {barrier: even, group: 0-14/2}
      - {barrier: odd, group: 1-15/2}
  - barrier: finished
