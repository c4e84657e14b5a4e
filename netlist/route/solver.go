package route

import (
	"math/big"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// A solver evaluates a circuit at one position for many destinations. Most gates have the same
// value in each word of destinations, since they depend only on the position and on the low bits of
// the address: most of a table, and all of a mesh's first axis. Those are evaluated once.
type solver struct {
	*circuit
	firstBatch batch
	values     []uint64 // of each gate, for the first batch
	rows       []set    // for all destinations; nil where each word is as the first
	varying    []int    // the other gates, leaves aside
}

// newSolvers returns a solver for each circuit of a plan.
func (p *Plan) newSolvers(addresses []int) map[*circuit]*solver {
	batches := hdl.Each(words(len(addresses)), func(w int) batch {
		some := addresses[64*w : min(64*w+64, len(addresses))]
		return newBatch(slices.Concat(some, addresses[len(some):min(64, len(addresses))]), p.AddressBits)
	})
	solvers := map[*circuit]*solver{}
	for _, r := range p.routers {
		if solvers[r.circuit] == nil {
			solvers[r.circuit] = newSolver(r.circuit, batches)
		}
	}
	return solvers
}

func newSolver(c *circuit, batches []batch) *solver {
	s := &solver{circuit: c, firstBatch: batches[0], rows: make([]set, len(c.Gates))}
	for bit, leaf := range c.address {
		if row := hdl.Each(len(batches), func(w int) uint64 { return batches[w][bit] }); slices.Min(row) != slices.Max(row) {
			s.rows[leaf.Gate()] = row
		}
	}
	for i, g := range c.Gates {
		if g.Kind != gate.Leaf && (s.rows[g.A.Gate()] != nil || s.rows[g.B.Gate()] != nil) {
			s.rows[i], s.varying = make(set, len(batches)), append(s.varying, i)
		}
	}
	return s
}

func (s *solver) solve(position *big.Int) {
	s.values = s.eval(s.values, position, s.firstBatch)
	for _, i := range s.varying {
		g, result := s.Gates[i], s.rows[i]
		a, b := s.row(g.A), s.row(g.B)
		if g.Kind == gate.Xor {
			for w := range result {
				result[w] = a.word(w) ^ b.word(w)
			}
			continue
		}
		for w := range result {
			result[w] = a.word(w) & b.word(w)
		}
	}
}

// A row is the destinations for which a literal is set.
type row struct {
	words set // nil if all are zero
	flip  uint64
}

func (r row) word(w int) uint64 {
	if r.words == nil {
		return r.flip
	}
	return r.words[w] ^ r.flip
}

func (s *solver) row(l gate.Lit) row {
	switch words := s.rows[l.Gate()]; {
	case words == nil:
		return row{nil, l.In(s.values)}
	case l.Inverted():
		return row{words, ^uint64(0)}
	default:
		return row{words, 0}
	}
}

// among appends to list the packets for which both literals are set.
func (s *solver) among(list, packets sparse, x, y gate.Lit) sparse {
	a, b := s.row(x), s.row(y)
	if b.words == nil && b.flip == 0 {
		return list
	}
	for _, p := range packets {
		if p.bits &= a.word(p.word) & b.word(p.word); p.bits != 0 {
			list = append(list, p)
		}
	}
	return list
}
