package ir

import (
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
)

// Design is a whole circuit.
type Design struct {
	// Modules holds each distinct module once, children before their parents.
	// Every name starts with that of the top module, which comes last.
	Modules []*Module
}

// Top returns the module that holds all others.
func (d *Design) Top() *Module { return d.Modules[len(d.Modules)-1] }

// InstanceCounts returns how often each module occurs in the whole design.
func (d *Design) InstanceCounts() map[*Module]int {
	counts := map[*Module]int{d.Top(): 1}
	for _, m := range slices.Backward(d.Modules) {
		for _, inst := range m.Instances {
			counts[inst.Module] += counts[m]
		}
	}
	return counts
}

// StateBits returns the bits in all registers and memories, before any pruning.
func (d *Design) StateBits() int {
	total := 0
	for m, count := range d.InstanceCounts() {
		for _, r := range m.Regs {
			total += count * m.Nodes[r.Q].Width
		}
		for _, mem := range m.Mems {
			total += count * mem.Width * mem.Depth
		}
	}
	return total
}

// Module is one distinct cell.
type Module struct {
	Name      string
	Ports     []Port
	Nodes     []Node
	Regs      []Reg
	Mems      []Mem
	Instances []Instance
	Asserts   []Assert
}

// Dir is the direction of a port.
type Dir uint8

// The directions, seen from inside the module.
const (
	In Dir = iota
	Out
)

func (d Dir) String() string { return [...]string{"input", "output"}[d] }

// Port is an input or output of a module.
type Port struct {
	Name  string
	Dir   Dir
	Width int
	Node  ID // the Input node, or what drives the output

	// Ports declared by one Go slice share an Array, which is their name with
	// "%d" in place of their Index. For any other port, Array equals Name.
	Array string
	Index int
}

// Reg is a register.
type Reg struct {
	Name   string
	Q      ID       // the RegQ node
	Next   ID       // the value after the clock edge
	Enable ID       // None if Next is taken on every edge
	Reset  *big.Int // the value after reset, or nil if reset leaves it alone
}

// Mem is a memory with clocked writes. Its reads are MemRead nodes, which see
// the contents before the edge. Reset neither clears it nor holds off writes.
type Mem struct {
	Name         string
	Width, Depth int
	Style        MemStyle
	Writes       []Write // of two writes to one word, the later wins
}

// MemStyle is what a memory should become on an FPGA. It does not change behaviour.
type MemStyle uint8

// The memory styles.
const (
	LUTRAM   MemStyle = iota
	BlockRAM          // every read must feed only a register without reset
)

// Write is a write port of a memory.
type Write struct{ Enable, Addr, Data ID }

// Instance is a child cell.
type Instance struct {
	Name   string
	Module *Module
	// Ports has a node for each of Module.Ports: what drives an input, and the
	// InstOut node of an output.
	Ports []ID
}

// Assert is a condition that holds at every clock edge outside reset.
type Assert struct {
	Name string
	Cond ID
	// Assumed marks a duty of the cell's surroundings. A proof of the cell
	// alone takes it as given; everywhere else it is checked like any other.
	Assumed bool
	Pos     Pos
}

// Pos is a line of the user's Go source.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line) }

// Place is one node of one instance in a design.
type Place struct {
	Path []int // indexes into Module.Instances, from the top down
	Node ID
}
