// Package gate lowers the word-level circuit to single bits: a graph of AND and
// XOR gates with optional inversion on every edge. It is the one definition of
// the operators in gates, shared by the simulator, the gate count and the
// deadlock check.
package gate

// Lit is a gate's output or its inverse.
type Lit uint32

// The constants are the two literals of gate 0.
const (
	False Lit = 0
	True  Lit = 1
)

// Of returns the plain output of gate i.
func Of(i int) Lit { return Lit(i << 1) }

// Gate returns the index in Graph.Gates.
func (l Lit) Gate() int { return int(l >> 1) }

// Inverted reports whether l is the inverse of its gate's output.
func (l Lit) Inverted() bool { return l&1 == 1 }

// Not returns the inverse.
func (l Lit) Not() Lit { return l ^ 1 }

// IsConst reports whether l is True or False.
func (l Lit) IsConst() bool { return l <= True }

// Kind says what a gate computes.
type Kind uint8

// The kinds of gate.
const (
	Leaf Kind = iota // a value from outside the graph, or the constant
	And
	Xor // never has an inverted input
)

// Gate is a vertex of the graph. Its inputs come before it.
type Gate struct {
	A, B Lit
	Kind Kind
}

// Graph folds constants and shares equal gates as it grows.
type Graph struct {
	Gates []Gate
	table []int32 // open addressing; a Go map is several times slower here
	used  int
}

// NewGraph returns a graph that holds only the constants.
func NewGraph() *Graph { return &Graph{Gates: make([]Gate, 1), table: make([]int32, 64)} }

// Leaves returns n new leaves, which are consecutive gates.
func (g *Graph) Leaves(n int) []Lit {
	lits := make([]Lit, n)
	for i := range lits {
		lits[i] = Of(len(g.Gates) + i)
	}
	g.Gates = append(g.Gates, make([]Gate, n)...)
	return lits
}

// And returns a AND b.
func (g *Graph) And(a, b Lit) Lit {
	a, b = min(a, b), max(a, b)
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	if inner := g.Gates[b.Gate()]; inner.Kind == And {
		implied, opposed := inner.A == a || inner.B == a, inner.A == a.Not() || inner.B == a.Not()
		switch {
		case opposed && b.Inverted():
			return a
		case opposed:
			return False
		case implied && !b.Inverted():
			return b
		}
	}
	return g.share(Gate{a, b, And})
}

// Or returns a OR b.
func (g *Graph) Or(a, b Lit) Lit { return g.And(a.Not(), b.Not()).Not() }

// Xor returns a XOR b.
func (g *Graph) Xor(a, b Lit) Lit {
	flip := (a ^ b) & 1
	a, b = min(a, b)&^1, max(a, b)&^1
	switch a {
	case False:
		return b ^ flip
	case b:
		return flip
	}
	return g.share(Gate{a, b, Xor}) ^ flip
}

// Mux returns a if sel is set, else b.
func (g *Graph) Mux(sel, a, b Lit) Lit {
	switch {
	case a == b:
		return a
	case a == b.Not():
		return g.Xor(sel, b)
	case a == True || a == sel:
		return g.Or(sel, b)
	case b == True:
		return g.Or(sel.Not(), a)
	}
	return g.Or(g.And(sel, a), g.And(sel.Not(), b))
}

func (g *Graph) share(gate Gate) Lit {
	slot := g.slot(gate)
	if *slot != 0 {
		return Of(int(*slot))
	}
	*slot = int32(len(g.Gates))
	g.Gates = append(g.Gates, gate)
	if g.used++; g.used*2 > len(g.table) {
		old := g.table
		g.table = make([]int32, 4*len(old))
		for _, i := range old {
			if i != 0 {
				*g.slot(g.Gates[i]) = i
			}
		}
	}
	return Of(len(g.Gates) - 1)
}

func (g *Graph) slot(gate Gate) *int32 {
	for h := (uint64(gate.A)<<32 | uint64(gate.B)) * 0x9e3779b97f4a7c15 >> 32; ; h++ {
		if slot := &g.table[h&uint64(len(g.table)-1)]; *slot == 0 || g.Gates[*slot] == gate {
			return slot
		}
	}
}

// Eval computes 64 cases at once. Values has a word for each gate, a bit for
// each case; the caller fills in those of the leaves.
func (g *Graph) Eval(values []uint64) {
	for i, gate := range g.Gates {
		switch gate.Kind {
		case And:
			values[i] = gate.A.In(values) & gate.B.In(values)
		case Xor:
			values[i] = gate.A.In(values) ^ gate.B.In(values)
		}
	}
}

// In returns the literal's word among the values that Eval computed.
func (l Lit) In(values []uint64) uint64 { return values[l>>1] ^ -uint64(l&1) }
