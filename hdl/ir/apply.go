package ir

import (
	"math/big"
	"math/bits"
)

// Apply computes an operator node on whole numbers, given its arguments' values.
func (m *Module) Apply(n *Node, args []*big.Int) *big.Int {
	z := new(big.Int)
	a := args[0]
	argWidth := m.Nodes[n.Args[0]].Width
	switch n.Op {
	case Not:
		z.Not(a)
	case And:
		z.And(a, args[1])
	case Or:
		z.Or(a, args[1])
	case Xor:
		z.Xor(a, args[1])
	case Add:
		z.Add(a, args[1])
	case Sub:
		z.Sub(a, args[1])
	case Mul:
		z.Mul(a, args[1])
	case Eq:
		return truth(a.Cmp(args[1]) == 0)
	case Lt:
		return truth(a.Cmp(args[1]) < 0)
	case Any:
		return truth(a.Sign() != 0)
	case All:
		return truth(onesCount(a) == argWidth)
	case Parity:
		return truth(onesCount(a)%2 == 1)
	case Mux:
		return args[2-a.Sign()]
	case Cat:
		for i := len(args) - 1; i >= 0; i-- {
			z.Or(z.Lsh(z, uint(m.Nodes[n.Args[i]].Width)), args[i])
		}
	case Slice:
		z.Rsh(a, uint(n.Ref))
	case Repeat:
		for range n.Width / argWidth {
			z.Or(z.Lsh(z, uint(argWidth)), a)
		}
	case Shl:
		z.Lsh(a, atMost(args[1], argWidth))
	case Shr, Index:
		z.Rsh(a, atMost(args[1], argWidth))
	}
	return z.And(z, Ones(n.Width))
}

func truth(b bool) *big.Int {
	if b {
		return big.NewInt(1)
	}
	return new(big.Int)
}

func onesCount(x *big.Int) int {
	count := 0
	for _, word := range x.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}

func atMost(x *big.Int, limit int) uint {
	if x.Cmp(big.NewInt(int64(limit))) > 0 {
		return uint(limit)
	}
	return uint(x.Uint64())
}
