package route

// A set of addresses is a decision diagram over their high bits, whose leaves are words with a bit
// for each value of the low ones. Equal sets are equal numbers. The sets of dimension order are
// ranges, which take a few nodes however large the fabric; those of a table cost little more than
// a bitmap would.
//
// The upper half numbers a node, 0 being the empty set. The lower half is a word to be XORed into
// every leaf below that node.
type set uint64

const (
	leafBits     = 5
	nothing  set = 0
	anything set = 1<<(1<<leafBits) - 1
)

func (s set) not() set { return s ^ anything }

// A fork is a node: one set for the addresses in which a bit is clear, and one for the rest.
type fork struct {
	bit     int
	off, on set
}

// sets holds the nodes of all sets.
type sets struct {
	forks  []fork
	number map[fork]set
	recent [1 << 14]struct{ a, b, both set }
}

func newSets() *sets { return &sets{forks: []fork{{bit: -1}}, number: map[fork]set{}} }

func (t *sets) fork(bit int, off, on set) set {
	if off == on {
		return off
	}
	word := off & anything
	f := fork{bit, off ^ word, on ^ word}
	s, known := t.number[f]
	if !known {
		s = set(len(t.forks)) << 32
		t.forks, t.number[f] = append(t.forks, f), s
	}
	return s | word
}

func (t *sets) top(s set) int { return t.forks[s>>32].bit }

// split returns the parts of a set on either side of a bit that is not below its top.
func (t *sets) split(s set, bit int) (off, on set) {
	if f := &t.forks[s>>32]; f.bit == bit {
		return f.off ^ s&anything, f.on ^ s&anything
	}
	return s, s
}

// having returns the addresses in which a bit is set.
func (t *sets) having(bit int) set {
	if bit < leafBits {
		return [leafBits]set{0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000}[bit]
	}
	return t.fork(bit, nothing, anything)
}

// just returns the set of one address.
func (t *sets) just(address, bits int) set {
	s := anything
	for bit := range bits {
		s = t.and(s, t.having(bit)^anything*set(^address>>bit&1))
	}
	return s
}

func (t *sets) and(a, b set) set {
	if a|b <= anything {
		return a & b
	}
	a, b = min(a, b), max(a, b)
	switch a {
	case nothing, b.not():
		return nothing
	case anything, b:
		return b
	}
	slot := &t.recent[(a*0x9e3779b97f4a7c15+b)*0xbf58476d1ce4e5b9>>50]
	if slot.a != a || slot.b != b {
		bit := max(t.top(a), t.top(b))
		aOff, aOn := t.split(a, bit)
		bOff, bOn := t.split(b, bit)
		both := t.fork(bit, t.and(aOff, bOff), t.and(aOn, bOn))
		slot.a, slot.b, slot.both = a, b, both
	}
	return slot.both
}

func (t *sets) or(a, b set) set { return t.and(a.not(), b.not()).not() }

func (t *sets) xor(a, b set) set {
	if min(a, b) <= anything {
		return a ^ b
	}
	return t.or(t.and(a, b.not()), t.and(a.not(), b))
}
