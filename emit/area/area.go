// Package area estimates the size of a design, with no outside tool.
//
// It does what synthesis does, in the same order. The design is lowered to
// gates, a large one as a tree of pieces so that each distinct piece is lowered
// once. Constants then flow forward and need flows backward through every
// instance, across ports, registers and memories; the instances of a
// piece go through that side by side, a bit of a word each. What remains of a
// piece is simplified and mapped to gates and to LUTs. Only this last step is
// dear, so of the instances of a piece that came out nearly the same size, one
// is mapped and stands for all.
package area

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/weft-hdl/weft/hdl/ir"
)

// GatesPerBit is what a flip-flop or a memory bit counts as, its reset and enable aside.
const GatesPerBit = 8

// Size is an amount of hardware.
type Size struct {
	// Gates counts two-input AND, OR, NAND and NOR gates and inverters as 1, and
	// each flip-flop and memory bit as GatesPerBit.
	Gates      int `json:"gates"`
	FlipFlops  int `json:"flip_flops"`
	MemoryBits int `json:"memory_bits"`
	LUT4       int `json:"lut4"` // on a device without LUT RAM
	LUT6       int `json:"lut6"` // with those that LUT RAM occupies
}

// Module is the size of all instances of a module, without their children.
type Module struct {
	Name      string `json:"name"`
	Instances int    `json:"instances"`
	Size
}

// Report is the size of a design, which is the sum of its modules' sizes.
type Report struct {
	Size
	Modules []Module `json:"modules"` // largest first
}

// cost is a Size before rounding, with only logic in its gates.
type cost struct{ gates, flipFlops, memoryBits, lut4, lut6 float64 }

// Estimate returns the size of a design after synthesis. It fails only if ctx ends.
func Estimate(ctx context.Context, design *ir.Design) (*Report, error) {
	return estimate(ctx, design, flatLimit)
}

func estimate(ctx context.Context, design *ir.Design, flatLimit int) (*Report, error) {
	all, cohorts := unfold(newLibrary(design, flatLimit).piece(design.Top()))
	if err := propagate(ctx, cohorts); err != nil {
		return nil, err
	}
	if err := markNeeded(ctx, all[0]); err != nil {
		return nil, err
	}
	for _, c := range cohorts {
		c.countNeeded()
	}

	groups := alike(all)
	costs := make([][]cost, len(groups))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, g := range groups {
		workers.Go(func() error {
			if ctx.Err() == nil {
				costs[i] = g.costs(len(design.Modules))
			}
			return context.Cause(ctx)
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return summarize(design, costs), nil
}

func summarize(design *ir.Design, costs [][]cost) *Report {
	report, counts := &Report{}, design.InstanceCounts()
	for i, m := range design.Modules {
		var size Size
		for _, group := range costs {
			size.add(group[i].rounded())
		}
		report.add(size)
		report.Modules = append(report.Modules, Module{m.Name, counts[m], size})
	}
	slices.SortStableFunc(report.Modules, func(a, b Module) int { return cmp.Compare(b.Gates, a.Gates) })
	return report
}

func (c cost) rounded() Size {
	round := func(x float64) int { return int(math.Round(x)) }
	s := Size{round(c.gates), round(c.flipFlops), round(c.memoryBits), round(c.lut4), round(c.lut6)}
	s.Gates += GatesPerBit * (s.FlipFlops + s.MemoryBits)
	return s
}

func (s *Size) add(t Size) {
	s.Gates += t.Gates
	s.FlipFlops += t.FlipFlops
	s.MemoryBits += t.MemoryBits
	s.LUT4 += t.LUT4
	s.LUT6 += t.LUT6
}
