package netlist

// Program lists the barriers of a program.
type Program []struct{}
