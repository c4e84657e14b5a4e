package sim

import (
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// Sim is a running model. It is for one goroutine at a time.
type Sim struct {
	*Model
	mem     []uint64
	ports   []*Bus
	changed []*Bus // since the model last settled
	cycle   int
	inReset bool
	settled bool
	before  []uint64 // the unsettled words after the last round
	probe   probe
}

// New starts a simulation in the state after reset, with every input, and all
// state that has no reset, at zero.
func (m *Model) New() *Sim {
	s := &Sim{Model: m, mem: plane.NewMemory(m.words, m.stride), before: make([]uint64, len(m.unsettled))}
	s.apply(m.initial)
	s.apply(m.reset)
	for _, layout := range m.buses {
		s.ports = append(s.ports, s.newBus(layout))
	}
	return s
}

// Of elaborates and compiles a cell, and starts a simulation of it.
func Of(cell hdl.Cell) (*Sim, error) {
	design, err := hdl.Elaborate("top", cell)
	if err != nil {
		return nil, err
	}
	model, err := Compile(design)
	if err != nil {
		return nil, err
	}
	return model.New(), nil
}

// Cycle returns the number of steps taken.
func (s *Sim) Cycle() int { return s.cycle }

// SetReset asserts or releases reset for the steps to come.
func (s *Sim) SetReset(asserted bool) { s.inReset = asserted }

// Settle brings the output buses up to date with the inputs and the state.
func (s *Sim) Settle() {
	if !s.settled {
		s.probe.epoch++
	}
	for _, b := range s.changed {
		b.enter.Run(s.mem)
		b.changed = false
	}
	s.changed = s.changed[:0]
	for !s.settled {
		s.settle.Run(s.mem)
		s.settled = true
		for i, addr := range s.unsettled {
			if s.before[i] != s.mem[addr] {
				s.before[i], s.settled = s.mem[addr], false
			}
		}
	}
}

// Step makes one clock edge. The output buses keep the values that they had at
// that edge, so that a bench sees what was transferred, until the next Settle,
// Get or Step. The error is an *AssertionError; the step is taken all the same.
func (s *Sim) Step() error {
	s.Settle()
	s.commit.Run(s.mem)
	s.settled = false
	var err error
	if s.inReset {
		s.apply(s.reset)
	} else {
		err = s.failure()
	}
	s.cycle++
	return err
}

func (s *Sim) apply(presets []preset) {
	for _, p := range presets {
		s.mem[p.addr] = p.value
	}
}

func (s *Sim) bit(p *pool, l plane.Loc, lane int) bool {
	return s.mem[s.address(p, l, lane/64)]>>(lane%64)&1 == 1
}
