package area

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// A module of up to flatLimit gates is one piece with all its descendants, so
// that logic merges across their ports. In a larger one, each child of
// smallestBox gates or more is a piece of its own. A whole design is mapped only
// once, so it is one piece up to wholeFactor times that limit.
const (
	wholeFactor = 4
	flatLimit   = 20000
	smallestBox = 32
)

// piece is a module in gates, but for the children that are pieces themselves.
type piece struct {
	circuit
	inputs  []gate.Lit
	boxes   []box
	sources []source // for each gate that is a leaf
	watchers
}

// box is an instance of a piece within another.
type box struct {
	*piece
	driven, driving []gate.Lit // its inputs and outputs, in the outer piece
}

// source says where a leaf's value comes from.
type source struct {
	kind       sourceKind
	read       int32
	which, bit int32 // the bank or box, and the lane or port bit
}

type sourceKind uint8

const (
	fromNowhere sourceKind = iota
	fromInput
	fromBank
	fromBox
)

// library makes each piece of a design once.
type library struct {
	flatLimit int
	owners    map[*ir.Module]owner
	sizes     map[*ir.Module]int // roughly, in gates, with descendants
	pieces    map[*ir.Module]*piece
}

func newLibrary(design *ir.Design, flatLimit int) *library {
	lib := &library{flatLimit, map[*ir.Module]owner{}, map[*ir.Module]int{}, map[*ir.Module]*piece{}}
	for i, m := range design.Modules {
		size := 0
		for _, n := range m.Nodes {
			switch n.Op {
			case ir.Const, ir.Input, ir.InstOut, ir.Not, ir.Cat, ir.Slice, ir.Repeat:
			case ir.Mux, ir.MemRead:
				size += 3 * n.Width
			default:
				size += n.Width
			}
		}
		for _, inst := range m.Instances {
			size += lib.sizes[inst.Module]
		}
		lib.owners[m], lib.sizes[m] = owner(i), size
	}
	if whole := lib.sizes[design.Top()]; whole/wholeFactor <= flatLimit {
		lib.flatLimit = whole
	}
	return lib
}

func (lib *library) piece(m *ir.Module) *piece {
	if p := lib.pieces[m]; p != nil {
		return p
	}
	flat := gate.Flatten(m, func(child *ir.Module) bool {
		return lib.sizes[m] > lib.flatLimit && lib.sizes[child] >= smallestBox
	})
	p := &piece{circuit: circuit{Graph: flat.Graph, reset: flat.Leaves(1)[0]}}
	p.inputs, p.outputs = portBits(flat.Root)
	for _, f := range flat.Frames {
		p.addRegisters(f, lib.owners[f.Module])
		p.addMemories(f, lib.owners[f.Module])
	}
	for _, f := range flat.Boxes {
		driven, driving := portBits(f)
		p.boxes = append(p.boxes, box{lib.piece(f.Module), driven, driving})
	}
	p.owners = lib.attribute(flat)
	p.findSources()
	p.findWatchers()
	lib.pieces[m] = p
	return p
}

func portBits(f *gate.Frame) (inputs, outputs []gate.Lit) {
	for i, port := range f.Module.Ports {
		if port.Dir == ir.In {
			inputs = append(inputs, f.Port(i)...)
		} else {
			outputs = append(outputs, f.Port(i)...)
		}
	}
	return inputs, outputs
}

func (p *piece) addRegisters(f *gate.Frame, by owner) {
	for _, r := range f.Module.Regs {
		b := &bank{owner: by, depth: 1, writes: []port{{enable: gate.True}}, reads: []port{{}}}
		if r.Enable != ir.None {
			b.writes[0].enable = f.Bits(r.Enable)[0]
		}
		if r.Reset != nil {
			b.writes = append(b.writes, port{enable: p.reset})
		}
		q := f.Bits(r.Q)
		for i, next := range f.Bits(r.Next) {
			l := lane{[]gate.Lit{next}, q[i : i+1]}
			if r.Reset != nil {
				l.in = append(l.in, gate.Lit(r.Reset.Bit(i)))
			}
			b.lanes = append(b.lanes, l)
		}
		p.banks = append(p.banks, b)
	}
}

func (p *piece) addMemories(f *gate.Frame, by owner) {
	first := len(p.banks)
	for _, mem := range f.Module.Mems {
		b := &bank{owner: by, kind: storageOf(mem.Style), depth: mem.Depth, lanes: make([]lane, mem.Width)}
		for _, w := range mem.Writes {
			b.writes = append(b.writes, port{f.Bits(w.Enable)[0], f.Bits(w.Addr)})
			for i, bit := range f.Bits(w.Data) {
				b.lanes[i].in = append(b.lanes[i].in, bit)
			}
		}
		p.banks = append(p.banks, b)
	}
	for id, n := range f.Module.Nodes {
		if n.Op == ir.MemRead {
			b := p.banks[first+n.Ref]
			b.reads = append(b.reads, port{addr: f.Bits(n.Args[0])})
			for i, bit := range f.Bits(ir.ID(id)) {
				b.lanes[i].out = append(b.lanes[i].out, bit)
			}
		}
	}
}

func (p *piece) findSources() {
	p.sources = make([]source, len(p.Gates))
	for bit, l := range p.inputs {
		p.sources[l.Gate()] = source{kind: fromInput, bit: int32(bit)}
	}
	for which, b := range p.boxes {
		for bit, l := range b.driving {
			p.sources[l.Gate()] = source{kind: fromBox, which: int32(which), bit: int32(bit)}
		}
	}
	for which, b := range p.banks {
		for bit, lane := range b.lanes {
			for read, l := range lane.out {
				p.sources[l.Gate()] = source{fromBank, int32(read), int32(which), int32(bit)}
			}
		}
	}
}

// wideCounter is the width from which a carry chain saves LUTs.
const wideCounter = 5

// attribute finds the module that each gate came from. An operator made the
// gates of its result that are newer than all its arguments, and the gates
// behind them that no other operator made.
func (lib *library) attribute(flat *gate.Circuit) []owner {
	const nobody = -1
	owners := slices.Repeat([]owner{nobody}, len(flat.Gates))
	for _, f := range flat.Frames {
		for id, n := range f.Module.Nodes {
			if !n.Op.IsOperator() || n.Op == ir.Slice || n.Op == ir.Cat {
				continue
			}
			newest, by := 0, lib.owners[f.Module]
			for _, arg := range n.Args {
				if (n.Op == ir.Add || n.Op == ir.Sub) && n.Width >= wideCounter && f.Module.Nodes[arg].Op == ir.Const {
					by |= counting
				}
				newest = max(newest, slices.Max(f.Bits(arg)).Gate())
			}
			for _, l := range f.Bits(ir.ID(id)) {
				if l.Gate() > newest && owners[l.Gate()] == nobody {
					owners[l.Gate()] = by
				}
			}
		}
	}
	for i, g := range slices.Backward(flat.Gates) {
		if owners[i] == nobody {
			owners[i] = lib.owners[flat.Root.Module]
		}
		for _, input := range [...]int{g.A.Gate(), g.B.Gate()} {
			if g.Kind != gate.Leaf && owners[input] == nobody {
				owners[input] = owners[i]
			}
		}
	}
	return owners
}
