// Package ir is the checked word-level circuit that stands between the
// language (package hdl) and everything derived from it: the Verilog, the
// simulation and the gate count.
//
// A [Design] is a tree of modules with one implicit clock and one implicit
// synchronous reset. A [Module] is a list of nodes in dependence order: every
// argument precedes its user, and the output of an instance lists as its
// arguments the inputs it depends on within a cycle. So one pass over the list
// evaluates a module, and a combinational loop cannot be written down.
// Registers, memory writes and instance inputs refer to nodes freely.
//
// All values are unsigned and at least one bit wide. Three things are
// unspecified in hardware and read as zero in the Go models: a register
// without reset before its first write, a memory word before its first write,
// and a memory read past the last word. A write past the last word is ignored.
//
// A module may hold nodes that nothing uses; consumers prune what they do not
// need. [Module.Check] states the invariants, and [Module.String] prints a
// module for people.
package ir
