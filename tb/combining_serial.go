package tb

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft-hdl/weft/switches/combining"
)

// access is a memory request.
type access struct {
	op      combining.Op
	addr    uint64
	operand datum
}

// after returns what the access leaves in a word of that width.
func (a access) after(old datum, width int) datum {
	switch a.op {
	case combining.Load:
		return old
	case combining.FetchAndAdd:
		return old.plus(a.operand, width)
	default:
		return a.operand
	}
}

// holdingOf is a value at an address.
type holdingOf struct {
	addr  uint64
	value datum
}

// serialCheck decides whether replies are those of some serial order. Each
// access is an edge from the value that it read to the value that it left, and a
// serial order is a walk from zero that takes every edge of its address once. By
// Euler there is one if every edge can be reached, and no value is left more
// often than it is entered.
type serialCheck struct {
	started map[uint64]bool
	reached map[holdingOf]*tally
	early   map[holdingOf][]holdingOf // edges from values that no reply has yet explained
}

type tally struct{ surplus, touched int } // entered less left; the cycle of the latest reply

func newSerialCheck() *serialCheck {
	return &serialCheck{map[uint64]bool{}, map[holdingOf]*tally{}, map[holdingOf][]holdingOf{}}
}

func (s *serialCheck) add(addr uint64, before, after datum, now int) {
	if !s.started[addr] {
		s.started[addr], s.reached[holdingOf{addr: addr}] = true, &tally{surplus: 1}
	}
	s.follow(holdingOf{addr, before}, holdingOf{addr, after}, now)
}

func (s *serialCheck) follow(from, to holdingOf, now int) {
	left := s.reached[from]
	if left == nil {
		s.early[from] = append(s.early[from], to)
		return
	}
	entered := s.reached[to]
	if entered == nil {
		entered = new(tally)
		s.reached[to] = entered
	}
	left.surplus--
	entered.surplus++
	left.touched, entered.touched = now, now
	waiting := s.early[to]
	delete(s.early, to)
	for _, next := range waiting {
		s.follow(to, next, now)
	}
}

// forget drops the values that were replaced before a cycle, which no later request may read.
func (s *serialCheck) forget(before int) {
	maps.DeleteFunc(s.reached, func(_ holdingOf, t *tally) bool { return t.surplus == 0 && t.touched < before })
}

// faults says, once all replies are in, why there is no serial order. Memory holds
// the final words, or is nil if they cannot be seen.
func (s *serialCheck) faults(memory map[uint64]datum) []string {
	var faults []string
	for h := range s.early {
		faults = append(faults, fmt.Sprintf("a reply from address %#x is %v, which no request had left there", h.addr, h.value))
	}
	for h, t := range s.reached {
		final := memory[h.addr]
		if t.surplus < 0 {
			faults = append(faults, fmt.Sprintf("%v at address %#x was replaced more often than it was written", h.value, h.addr))
		} else if t.surplus > 0 && memory != nil && final != h.value {
			faults = append(faults, fmt.Sprintf("the replies leave %v at address %#x, but the memory holds %v", h.value, h.addr, final))
		}
	}
	slices.Sort(faults)
	return faults
}
