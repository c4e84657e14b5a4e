package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// Model is a compiled design. It does not change, so goroutines can share it.
type Model struct {
	design  *ir.Design
	top     *pool
	pools   []*pool
	checked []*pool // those with assertions
	buses   []*busLayout
	stride  int // words in a plane
	words   int

	settle, commit plane.Program
	unsettled      []int // words that settle must leave unchanged, or run again
	initial, reset []preset
}

type preset struct {
	addr  int
	value uint64
}

type compiler struct {
	*Model
	works    map[*ir.Module]int
	phases   []*phase
	feedback []wire
	scratch  int // words that lookups need
}

// Compile prepares a design for simulation.
func Compile(design *ir.Design) (*Model, error) { return compile(design, true) }

func compile(design *ir.Design, native bool) (*Model, error) {
	c := &compiler{Model: &Model{design: design}, works: map[*ir.Module]int{}}
	c.top = c.addPool(design.Top(), nil, nil)
	for _, p := range c.pools[1:] {
		p.findWires()
	}
	cells := c.pools
	c.addBuses()
	for _, p := range cells {
		p.houseExports()
		p.findLookups()
	}
	c.schedule()

	temps := memoryTemps
	for _, p := range c.pools {
		temps = max(temps, p.writeCode(len(c.phases)))
	}
	if err := c.layOut(temps); err != nil {
		return nil, err
	}
	for _, bus := range c.buses {
		bus.enter = plane.Link(c.moves(bus.wires), c.stride, native)
	}
	settle, commit := c.settleSteps(), c.commitSteps()
	c.settle, c.commit = plane.Link(settle, c.stride, native), plane.Link(commit, c.stride, native)
	for _, w := range c.feedback {
		c.unsettled = append(c.unsettled, c.wordsOf(w.pool, w.pool.home[w.leaf])...)
	}
	for _, p := range c.pools {
		if p.checks != nil {
			c.checked = append(c.checked, p)
		}
		c.planReset(p)
	}
	return c.Model, nil
}

func (c *compiler) settleSteps() (steps []plane.Step) {
	for i, ph := range c.phases {
		steps = append(append(steps, c.gateSteps(i)...), c.moves(ph.wires)...)
		for _, r := range ph.reads {
			steps = append(steps, c.readStep(r))
		}
		for _, l := range ph.lookups {
			steps = append(steps, c.lookupStep(l))
		}
	}
	return append(steps, c.moves(c.feedback)...)
}

func (c *compiler) commitSteps() []plane.Step {
	steps := c.gateSteps(len(c.phases))
	for _, p := range c.pools {
		for _, m := range p.memories {
			steps = append(steps, c.writeSteps(p, m)...)
		}
	}
	return steps
}

func (c *compiler) gateSteps(phase int) (steps []plane.Step) {
	for _, p := range c.pools {
		if step := p.code[phase]; len(step.Code) > 0 {
			steps = append(steps, &plane.Gates{Blocks: p.blocks, Code: step.Code, Loops: step.Loops})
		}
	}
	return steps
}

// layOut places the temporaries, the pools' planes, the deep memories and the lookups' scratch, in that order.
func (c *compiler) layOut(temps int) error {
	c.stride = slices.MinFunc([]int{1, 2, plane.MaxStride}, func(a, b int) int { return c.cost(a) - c.cost(b) })
	wholeLines := func(planes int) int { return divideUp(planes*c.stride, 8) * 8 }
	c.words = wholeLines(temps)
	for _, p := range c.pools {
		p.blocks = plane.Blocks{Base: c.words, Size: wholeLines(p.planes), Count: divideUp(p.lanes, c.stride*64)}
		c.words += p.blocks.Size * p.blocks.Count
	}
	if c.words > plane.MaxWords {
		return fmt.Errorf("the model needs %d MiB for its signals, past the limit of %d; "+
			"use a smaller design, or hdl.Mem for large state", c.words>>17, plane.MaxWords>>17)
	}
	for _, p := range c.pools {
		for _, m := range p.memories {
			if !m.inPlanes() {
				m.start = c.words
				c.words += plane.TableWords(p.lanes, m.Depth, m.Width)
			}
		}
	}
	if c.words += c.scratch; c.words > maxWords {
		return fmt.Errorf("the model needs %d MiB with its memories, past the limit of %d; use fewer or smaller ones", c.words>>17, maxWords>>17)
	}
	return nil
}

// maxWords is 16 GiB, or all that an int can count.
const maxWords = min(1<<31, math.MaxInt)

// cost estimates the time of a cycle with planes of that many words. Wider
// planes need fewer instructions, but their empty lanes crowd the cache, and
// their wires move a word at a time.
func (c *compiler) cost(stride int) int {
	total := 0
	for _, p := range c.pools {
		total += divideUp(p.lanes, stride*64) * (2*(p.instructions+p.looped*stride/plane.MaxStride) + p.planes*stride)
		if !plane.InVectors(plane.MaxStride, stride) {
			total += divideUp(p.lanes, 64) * p.wires * 2
		}
	}
	return total
}

// planReset makes reset a list of words to set, so that no gate pays for it in other cycles.
func (c *compiler) planReset(p *pool) {
	for _, r := range p.regs {
		for i, value := range r.reset {
			for _, addr := range c.wordsOf(p, p.home[r.q[i]]) {
				c.reset = append(c.reset, preset{addr, -uint64(value & gate.True)})
			}
		}
	}
}

// address returns where lanes 64w to 64w+63 of a plane are.
func (m *Model) address(p *pool, l plane.Loc, w int) int { return p.blocks.Word(l, w, m.stride) }

func (m *Model) wordsOf(p *pool, l plane.Loc) []int {
	words := make([]int, divideUp(p.lanes, 64))
	for w := range words {
		words[w] = m.address(p, l, w)
	}
	return words
}
