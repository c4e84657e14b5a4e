package plane

import "unsafe"

// Program is a list of steps, ready to run on any number of memories at once.
type Program struct {
	steps  []runner
	stride int
}

// Link prepares steps for planes of stride words: 1, 2 or 4. With native set, it
// uses machine code where the processor and the system allow.
func Link(steps []Step, stride int, native bool) Program {
	if steps = fuse(steps); native {
		if linked, ok := compile(steps, stride); ok {
			return Program{linked, stride}
		}
	}
	p := Program{stride: stride}
	for _, step := range steps {
		p.steps = append(p.steps, step.portable(stride))
	}
	return p
}

// fuse joins neighbouring gates of the same blocks, so that a block is fetched
// into the cache once for all of them.
func fuse(steps []Step) (fused []Step) {
	var open *Gates
	for _, step := range steps {
		g, ok := step.(*Gates)
		if !ok {
			open, fused = nil, append(fused, step)
			continue
		}
		if open == nil || open.Blocks != g.Blocks {
			open = &Gates{Blocks: g.Blocks}
			fused = append(fused, open)
		}
		for _, in := range g.Code {
			if in.Op == Repeat {
				open.Add(g.Loops[in.A])
			} else {
				open.Code = append(open.Code, in)
			}
		}
	}
	return fused
}

// Run does the steps. The memory must come from NewMemory and hold every
// address that they name.
func (p Program) Run(mem []uint64) {
	for _, step := range p.steps {
		step.run(mem, p.stride)
	}
}

// MaxStride is the words in a vector register.
const MaxStride = 4

// MaxWords bounds the addresses of planes, which must fit an instruction.
const MaxWords = 1 << 27

// NewMemory returns a memory that starts on a cache line, with its constants set.
func NewMemory(words, stride int) []uint64 {
	const line = 8
	mem := make([]uint64, words+2*line) // vector loads may reach past the last plane
	mem = mem[-(uintptr(unsafe.Pointer(&mem[0]))/8)%line:][:words]
	for i := range stride {
		mem[int(^Ones)*stride+i] = all
	}
	return mem
}
