package sim

import (
	"fmt"
	"math/bits"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// AssertionError says which assertion did not hold at a clock edge.
type AssertionError struct {
	Cycle int
	Cell  string // such as top.node3.arbiter
	Name  string
	Pos   ir.Pos
}

func (e *AssertionError) Error() string {
	return fmt.Sprintf("%v: %s: assertion %s failed in cycle %d", e.Pos, e.Cell, e.Name, e.Cycle)
}

// check is an assertion of a pool. The last check has no frame and is the OR of the others.
type check struct {
	frame  *gate.Frame
	assert ir.Assert
	fails  gate.Lit
	plane  plane.Loc
}

func (p *pool) findChecks() {
	some := gate.False
	for _, f := range p.Frames {
		for _, a := range f.Module.Asserts {
			if fails := f.Bits(a.Cond)[0].Not(); fails != gate.False {
				p.checks = append(p.checks, check{frame: f, assert: a, fails: fails})
				some = p.Or(some, fails)
			}
		}
	}
	if p.checks != nil {
		p.checks = append(p.checks, check{fails: some})
	}
}

// failure returns an assertion that failed at the last edge, if any did.
func (s *Sim) failure() error {
	for _, p := range s.checked {
		some := p.checks[len(p.checks)-1].plane
		for w := 0; w*64 < p.lanes; w++ {
			if lanes := s.mem[s.address(p, some, w)] & plane.LaneMask(p.lanes, w); lanes != 0 {
				return s.failureIn(p, w*64+bits.TrailingZeros64(lanes))
			}
		}
	}
	return nil
}

func (s *Sim) failureIn(p *pool, lane int) error {
	for _, c := range p.checks {
		if s.bit(p, c.plane, lane) {
			return &AssertionError{s.cycle, p.path(c.frame, lane), c.assert.Name, c.assert.Pos}
		}
	}
	return nil
}
