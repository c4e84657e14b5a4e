package netlist

import "github.com/weft-hdl/weft/barrier"

// Program lists the barriers of a program.
type Program = barrier.Program
