package hdl

import (
	"math/big"
	"math/bits"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Not inverts every bit.
func (s Signal) Not() Signal { return apply(ir.Not, s.Width(), s) }

// And is bitwise.
func (s Signal) And(t Signal) Signal { return binary("And", ir.And, s.Width(), s, t) }

// AndNot clears the bits that are set in t.
func (s Signal) AndNot(t Signal) Signal {
	if s.Width() != t.Width() {
		return unequal("AndNot", s.Width(), s, t)
	}
	return s.And(t.Not())
}

// Or is bitwise.
func (s Signal) Or(t Signal) Signal { return binary("Or", ir.Or, s.Width(), s, t) }

// Xor is bitwise.
func (s Signal) Xor(t Signal) Signal { return binary("Xor", ir.Xor, s.Width(), s, t) }

// Implies is set unless s is set and t is not.
func (s Signal) Implies(t Signal) Signal { return binary("Implies", ir.Or, s.Width(), s.Not(), t) }

// Add wraps at the operands' width.
func (s Signal) Add(t Signal) Signal { return binary("Add", ir.Add, s.Width(), s, t) }

// Sub wraps at the operands' width.
func (s Signal) Sub(t Signal) Signal { return binary("Sub", ir.Sub, s.Width(), s, t) }

// Mul wraps at the operands' width; resize them first for the whole product.
func (s Signal) Mul(t Signal) Signal { return binary("Mul", ir.Mul, s.Width(), s, t) }

// Neg is the two's complement.
func (s Signal) Neg() Signal { return Const(s.Width(), 0).Sub(s) }

// Plus adds a constant, which may be negative, and wraps.
func (s Signal) Plus(k int) Signal {
	op, amount := ir.Add, big.NewInt(int64(k))
	if k < 0 {
		op, amount = ir.Sub, amount.Neg(amount)
	}
	return apply(op, s.Width(), s, BigConst(s.Width(), amount.And(amount, ir.Ones(s.Width()))))
}

// Eq is set if s equals t.
func (s Signal) Eq(t Signal) Signal {
	if s.n == nil && t.n == nil {
		return Bool(true)
	}
	return binary("Eq", ir.Eq, 1, s, t)
}

// Is is set if s equals a constant, which must fit its width.
func (s Signal) Is(value int) Signal { return s.Eq(Const(s.Width(), value)) }

// Ne is set if s differs from t.
func (s Signal) Ne(t Signal) Signal { return s.Eq(t).Not() }

// Lt is set if s is less than t.
func (s Signal) Lt(t Signal) Signal { return less("Lt", s, t) }

// Gt is set if s is greater than t.
func (s Signal) Gt(t Signal) Signal { return less("Gt", t, s) }

// Le is set if s is at most t.
func (s Signal) Le(t Signal) Signal { return less("Le", t, s).Not() }

// Ge is set if s is at least t.
func (s Signal) Ge(t Signal) Signal { return less("Ge", s, t).Not() }

// Below is set if s is less than a constant, which need not fit its width.
func (s Signal) Below(limit int) Signal {
	if limit <= 0 || bits.Len(uint(limit)) > s.Width() {
		return Bool(limit > 0)
	}
	return s.Lt(Const(s.Width(), limit))
}

// Any is set if some bit is.
func (s Signal) Any() Signal { return reduce(ir.Any, s) }

// None is set if no bit is.
func (s Signal) None() Signal { return s.Any().Not() }

// All is set if every bit is.
func (s Signal) All() Signal { return reduce(ir.All, s) }

// Parity is set if an odd number of bits are.
func (s Signal) Parity() Signal { return reduce(ir.Parity, s) }

// Shl shifts towards the high bits by a run-time amount, filling with zeros.
func (s Signal) Shl(amount Signal) Signal { return shift(ir.Shl, s, amount) }

// Shr shifts towards the low bits by a run-time amount, filling with zeros.
func (s Signal) Shr(amount Signal) Signal { return shift(ir.Shr, s, amount) }

// Index returns the bit at a run-time position, or zero past the end.
func (s Signal) Index(position Signal) Signal {
	if s.n == nil || position.n == nil {
		return s.Resize(1)
	}
	return apply(ir.Index, 1, s, position)
}

// AllOf is the AND of signals of one width; of none, a set bit.
func AllOf(terms ...Signal) Signal { return fold(Signal.And, true, terms) }

// AnyOf is the OR of signals of one width; of none, a clear bit.
func AnyOf(terms ...Signal) Signal { return fold(Signal.Or, false, terms) }

// fold builds a balanced tree, so that long lists stay shallow.
func fold(join func(Signal, Signal) Signal, ofNone bool, terms []Signal) Signal {
	switch len(terms) {
	case 0:
		return Bool(ofNone)
	case 1:
		return terms[0]
	}
	half := (len(terms) + 1) / 2
	return join(fold(join, ofNone, terms[:half]), fold(join, ofNone, terms[half:]))
}

func binary(call string, op ir.Op, width int, s, t Signal) Signal {
	if s.Width() != t.Width() {
		return unequal(call, width, s, t)
	}
	return apply(op, width, s, t)
}

func unequal(call string, width int, s, t Signal) Signal {
	return wrong(width, "%s: %v has %d bits, %v has %d", call, s, s.Width(), t, t.Width())
}

func less(call string, s, t Signal) Signal {
	if s.n == nil && t.n == nil {
		return Bool(false)
	}
	return binary(call, ir.Lt, 1, s, t)
}

func reduce(op ir.Op, s Signal) Signal {
	if s.n == nil {
		return Bool(op == ir.All)
	}
	return apply(op, 1, s)
}

func shift(op ir.Op, s, amount Signal) Signal {
	if amount.n == nil {
		return s
	}
	return apply(op, s.Width(), s, amount)
}
