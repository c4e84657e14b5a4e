package route

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// A set has a bit for each endpoint.
type set []uint64

func words(endpoints int) int { return (endpoints + 63) / 64 }

// first returns the lowest endpoint of the set, or -1.
func (s set) first() int {
	for i, word := range s {
		if word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// A solver evaluates a circuit at one position for every destination. Most gates have the same
// value in each word of destinations, since they depend only on the position and on the low bits of
// the address: most of a table, and all of a mesh's first axis. Those are evaluated once.
type solver struct {
	*circuit
	firstBatch batch
	values     []uint64 // of each gate, for the first batch
	rows       []set    // for all destinations; nil where nothing needs it
	repeated   []int    // gates with a row that repeats their value
	varying    []int
}

func newSolver(c *circuit, addresses []int) *solver {
	n := words(len(addresses))
	batches := hdl.Each(n, func(w int) batch {
		some := addresses[64*w : min(64*w+64, len(addresses))]
		return newBatch(slices.Concat(some, addresses[len(some):min(64, len(addresses))]), len(c.address))
	})
	s := &solver{circuit: c, firstBatch: batches[0], rows: make([]set, len(c.Gates))}
	varies := make([]bool, len(c.Gates))
	for bit, leaf := range c.address {
		row := hdl.Each(n, func(w int) uint64 { return batches[w][bit] })
		s.rows[leaf.Gate()], varies[leaf.Gate()] = row, slices.Min(row) != slices.Max(row)
	}
	need := func(lits ...gate.Lit) {
		for _, l := range lits {
			if s.rows[l.Gate()] == nil {
				s.rows[l.Gate()], s.repeated = make(set, n), append(s.repeated, l.Gate())
			}
		}
	}
	for i, g := range c.Gates {
		if g.Kind != gate.Leaf && (varies[g.A.Gate()] || varies[g.B.Gate()]) {
			need(g.A, g.B)
			s.rows[i], varies[i], s.varying = make(set, n), true, append(s.varying, i)
		}
	}
	need(c.inject...)
	for _, m := range c.moves {
		need(m.allowed)
	}
	return s
}

func (s *solver) solve(position *big.Int) {
	s.values = s.eval(s.values, position, s.firstBatch)
	for _, i := range s.repeated {
		row, value := s.rows[i], s.values[i]
		for w := range row {
			row[w] = value
		}
	}
	for _, i := range s.varying {
		g, row := s.Gates[i], s.rows[i]
		a, flipA := s.row(g.A)
		b, flipB := s.row(g.B)
		a, b = a[:len(row)], b[:len(row)]
		if g.Kind == gate.Xor {
			for w := range row {
				row[w] = a[w] ^ b[w]
			}
			continue
		}
		for w := range row {
			row[w] = (a[w] ^ flipA) & (b[w] ^ flipB)
		}
	}
}

// row returns the destinations for which a literal is set, as words still to be XORed with flip.
func (s *solver) row(l gate.Lit) (row set, flip uint64) {
	if l.Inverted() {
		flip = ^flip
	}
	return s.rows[l.Gate()], flip
}

// among puts into result the packets for which a literal is set, and reports whether there are any.
func (s *solver) among(result, packets set, l gate.Lit) bool {
	row, flip := s.row(l)
	row, result = row[:len(packets)], result[:len(packets)]
	var found uint64
	for w, word := range packets {
		word &= row[w] ^ flip
		result[w], found = word, found|word
	}
	return found != 0
}

// add puts more into the set, and reports whether any of that was there before, and any not.
func (s set) add(more set) (old, fresh bool) {
	var both, only uint64
	for w, word := range s[:len(more)] {
		both, only, s[w] = both|word&more[w], only|more[w]&^word, word|more[w]
	}
	return both != 0, only != 0
}
