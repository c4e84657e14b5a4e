package gate

import (
	"math/big"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Constant returns the bits of a value, least significant first.
func Constant(width int, value *big.Int) []Lit {
	return each(width, func(i int) Lit { return Lit(value.Bit(i)) })
}

// Apply builds an operator node from the bits of its arguments. The result may
// share memory with them.
func (g *Graph) Apply(n *ir.Node, args [][]Lit) []Lit {
	a, b := args[0], args[len(args)-1]
	bitwise := func(op func(x, y Lit) Lit) []Lit {
		return each(len(a), func(i int) Lit { return op(a[i], b[i]) })
	}
	switch n.Op {
	case ir.Not:
		return inverse(a)
	case ir.And:
		return bitwise(g.And)
	case ir.Or:
		return bitwise(g.Or)
	case ir.Xor:
		return bitwise(g.Xor)
	case ir.Add:
		return g.add(a, b, False)
	case ir.Sub:
		return g.add(a, inverse(b), True)
	case ir.Mul:
		return g.multiply(a, b)
	case ir.Eq:
		return []Lit{reduce(g.Or, bitwise(g.Xor)).Not()}
	case ir.Lt:
		return []Lit{g.less(a, b)}
	case ir.Any:
		return []Lit{reduce(g.Or, a)}
	case ir.All:
		return []Lit{reduce(g.And, a)}
	case ir.Parity:
		return []Lit{reduce(g.Xor, a)}
	case ir.Mux:
		return each(n.Width, func(i int) Lit { return g.Mux(a[0], args[1][i], b[i]) })
	case ir.Cat:
		return slices.Concat(args...)
	case ir.Slice:
		return a[n.Ref : n.Ref+n.Width]
	case ir.Repeat:
		return slices.Repeat(a, n.Width/len(a))
	case ir.Shl:
		return g.shift(a, b, -1)
	case ir.Shr:
		return g.shift(a, b, 1)
	default:
		return []Lit{g.index(a, b)}
	}
}

// Decode returns n bits, of which bit addr equals enable and the rest are clear.
func (g *Graph) Decode(enable Lit, addr []Lit, n int) []Lit {
	one := make([]Lit, n)
	one[0] = enable
	return g.shift(one, addr, -1)
}

func each(n int, f func(i int) Lit) []Lit {
	bits := make([]Lit, n)
	for i := range bits {
		bits[i] = f(i)
	}
	return bits
}

func inverse(a []Lit) []Lit { return each(len(a), func(i int) Lit { return a[i].Not() }) }

func reduce(op func(x, y Lit) Lit, a []Lit) Lit {
	if len(a) == 1 {
		return a[0]
	}
	return op(reduce(op, a[:len(a)/2]), reduce(op, a[len(a)/2:]))
}

func (g *Graph) add(a, b []Lit, carry Lit) []Lit {
	return each(len(a), func(i int) Lit {
		sum := g.Xor(g.Xor(a[i], b[i]), carry)
		carry = g.majority(a[i], b[i], carry)
		return sum
	})
}

func (g *Graph) less(a, b []Lit) Lit {
	borrow := False
	for i := range a {
		borrow = g.majority(a[i].Not(), b[i], borrow)
	}
	return borrow
}

func (g *Graph) majority(a, b, c Lit) Lit {
	for _, v := range [][3]Lit{{a, b, c}, {b, a, c}, {c, a, b}} {
		if v[0].IsConst() {
			return g.Mux(v[0], g.Or(v[1], v[2]), g.And(v[1], v[2]))
		}
	}
	return g.Or(g.And(a, b), g.And(g.Xor(a, b), c))
}

func (g *Graph) multiply(a, b []Lit) []Lit {
	product := make([]Lit, len(a))
	for place, bit := range b {
		row := each(len(a)-place, func(i int) Lit { return g.And(a[i], bit) })
		copy(product[place:], g.add(product[place:], row, False))
	}
	return product
}

// shift makes bit i of the result bit i + direction*amount of a.
func (g *Graph) shift(a, amount []Lit, direction int) []Lit {
	distance := 1
	for _, bit := range amount {
		before := a
		a = each(len(a), func(i int) Lit {
			if from := i + direction*distance; from >= 0 && from < len(before) {
				return g.Mux(bit, before[from], before[i])
			}
			return g.And(bit.Not(), before[i])
		})
		distance = min(2*distance, len(a))
	}
	return a
}

func (g *Graph) index(a, position []Lit) Lit {
	for _, bit := range position {
		before := a
		a = each((len(a)+1)/2, func(i int) Lit {
			if 2*i+1 < len(before) {
				return g.Mux(bit, before[2*i+1], before[2*i])
			}
			return g.And(bit.Not(), before[2*i])
		})
	}
	return a[0]
}
