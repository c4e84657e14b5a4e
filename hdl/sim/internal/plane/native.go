//go:build amd64 && (unix || windows) && !purego

package plane

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI2

// machineCode is a run of steps as one function.
type machineCode struct{ entry uintptr }

func (c *machineCode) run(mem []uint64, _ int) {
	call(c.entry, &mem[0])
	runtime.KeepAlive(c)
}

// call runs machine code with mem in the register memBase.
//
//go:noescape
func call(entry uintptr, mem *uint64)

//go:noescape
func toLanesAVX2(lanes *[64]uint64, side int)

//go:noescape
func toPlanesAVX2(planes, lanes *[64]uint64, side int)

// nativeStep is a step that has a form in machine code.
type nativeStep interface{ assemble(a *assembler) }

// compile replaces each run of steps by machine code. It fails on
// older processors, and where the system forbids executable memory.
func compile(steps []Step, stride int) (linked []runner, ok bool) {
	if !hasAVX2 {
		return nil, false
	}
	for rest := steps; len(rest) > 0; {
		a := &assembler{planeBytes: stride * 8}
		for ; len(rest) > 0; rest = rest[1:] {
			step, ok := rest[0].(nativeStep)
			if !ok {
				break
			}
			step.assemble(a)
		}
		if len(a.code) == 0 && len(rest) > 0 {
			linked, rest = append(linked, rest[0].portable(stride)), rest[1:]
			continue
		}
		entry, release, err := executable(a.finish())
		if err != nil {
			return nil, false
		}
		code := &machineCode{entry}
		runtime.AddCleanup(code, func(release func()) { release() }, release)
		linked = append(linked, code)
	}
	return linked, true
}
