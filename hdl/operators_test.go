package hdl_test

import (
	"math/bits"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir/eval"
	"github.com/weft-hdl/weft/hdl/sim"
)

type sig = hdl.Signal

// function is a cell that computes one expression.
type function struct {
	A, B, Result sig
	of           func(a, b sig) sig
}

func (f *function) Build() { hdl.Drive(f.Result, f.of(f.A, f.B).Resize(64)) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Each operator against Go's own, given operands of w bits and their mask m.
var operators = map[string]struct {
	of   func(a, b sig) sig
	want func(a, b, m uint64) uint64
}{
	"Not":     {func(a, _ sig) sig { return a.Not() }, func(a, _, m uint64) uint64 { return ^a & m }},
	"And":     {sig.And, func(a, b, _ uint64) uint64 { return a & b }},
	"AndNot":  {sig.AndNot, func(a, b, _ uint64) uint64 { return a &^ b }},
	"Or":      {sig.Or, func(a, b, _ uint64) uint64 { return a | b }},
	"Xor":     {sig.Xor, func(a, b, _ uint64) uint64 { return a ^ b }},
	"Implies": {sig.Implies, func(a, b, m uint64) uint64 { return (^a | b) & m }},
	"Add":     {sig.Add, func(a, b, m uint64) uint64 { return (a + b) & m }},
	"Sub":     {sig.Sub, func(a, b, m uint64) uint64 { return (a - b) & m }},
	"Mul":     {sig.Mul, func(a, b, m uint64) uint64 { return a * b & m }},
	"Neg":     {func(a, _ sig) sig { return a.Neg() }, func(a, _, m uint64) uint64 { return -a & m }},
	"Plus":    {func(a, _ sig) sig { return a.Plus(9).Plus(-2) }, func(a, _, m uint64) uint64 { return (a + 7) & m }},
	"Eq":      {sig.Eq, func(a, b, _ uint64) uint64 { return bit(a == b) }},
	"Ne":      {sig.Ne, func(a, b, _ uint64) uint64 { return bit(a != b) }},
	"Lt":      {sig.Lt, func(a, b, _ uint64) uint64 { return bit(a < b) }},
	"Le":      {sig.Le, func(a, b, _ uint64) uint64 { return bit(a <= b) }},
	"Gt":      {sig.Gt, func(a, b, _ uint64) uint64 { return bit(a > b) }},
	"Ge":      {sig.Ge, func(a, b, _ uint64) uint64 { return bit(a >= b) }},
	"Below":   {func(a, _ sig) sig { return a.Below(4) }, func(a, _, _ uint64) uint64 { return bit(a < 4) }},
	"Any":     {func(a, _ sig) sig { return a.Any() }, func(a, _, _ uint64) uint64 { return bit(a != 0) }},
	"All":     {func(a, _ sig) sig { return a.All() }, func(a, _, m uint64) uint64 { return bit(a == m) }},
	"Parity":  {func(a, _ sig) sig { return a.Parity() }, func(a, _, _ uint64) uint64 { return uint64(bits.OnesCount64(a) % 2) }},
	"Shl":     {sig.Shl, func(a, b, m uint64) uint64 { return a << b & m }},
	"Shr":     {sig.Shr, func(a, b, _ uint64) uint64 { return a >> b }},
	"Index":   {sig.Index, func(a, b, _ uint64) uint64 { return a >> b & 1 }},
	"Cat":     {func(a, b sig) sig { return hdl.Cat(a, b) }, func(a, b, m uint64) uint64 { return a | b*(m+1) }},
	"Repeat":  {func(a, _ sig) sig { return a.Repeat(2) }, func(a, _, m uint64) uint64 { return a | a*(m+1) }},
	"Mux":     {func(a, b sig) sig { return hdl.Mux(a.Lt(b), a, b) }, func(a, b, _ uint64) uint64 { return min(a, b) }},
	"When":    {func(a, b sig) sig { return hdl.When(b.Any(), a) }, func(a, b, _ uint64) uint64 { return a * bit(b != 0) }},
	"Decode":  {func(a, _ sig) sig { return hdl.Decode(a, 5) }, func(a, _, _ uint64) uint64 { return 1 << a & 31 }},
	"Encode": {
		func(a, _ sig) sig { return hdl.Encode(hdl.Decode(a, 7)) },
		func(a, _, _ uint64) uint64 { return a * bit(a < 7) },
	},
	"Select": {
		func(a, b sig) sig { return hdl.Select(a.Resize(2), b, b.Not(), a, a.Not()) },
		func(a, b, m uint64) uint64 { return []uint64{b, ^b & m, a, ^a & m}[a%4] },
	},
	"Pick": {
		func(a, b sig) sig { return hdl.Pick(hdl.Decode(a.Resize(2), 3), b, b.Not(), a) },
		func(a, b, m uint64) uint64 { return []uint64{b, ^b & m, a, 0}[a%4] },
	},
}

// The model, the reference evaluator and constant folding each define the
// operators anew, and all must agree with Go, for signals of no bits too.
func TestOperatorsMatchGo(t *testing.T) {
	for name, op := range operators {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			width := rapid.IntRange(0, 31).Draw(t, "width")
			mask := uint64(1)<<width - 1
			a, b := rapid.Uint64Max(mask).Draw(t, "a"), rapid.Uint64Max(mask).Draw(t, "b")
			constantA, constantB := rapid.Bool().Draw(t, "constant a"), rapid.Bool().Draw(t, "constant b")
			cell := &function{A: hdl.In(hdl.Bits(width)), B: hdl.In(hdl.Bits(width)), Result: hdl.Out(hdl.Bits(64))}
			cell.of = func(x, y sig) sig {
				if constantA {
					x = hdl.Const(width, int(a))
				}
				if constantB {
					y = hdl.Const(width, int(b))
				}
				return op.of(x, y)
			}
			design, err := hdl.Elaborate("top", cell)
			if err != nil {
				t.Fatal(err)
			}
			model, err := sim.Compile(design)
			if err != nil {
				t.Fatal(err)
			}
			s, reference, ports := model.New(), eval.New(design), design.Top().Ports
			s.Set(cell.A, a)
			s.Set(cell.B, b)
			for i, input := range []sig{cell.A, cell.B}[:len(ports)-1] {
				reference.Set(i, s.GetBig(input))
			}
			want := op.want(a, b, mask)
			if got, plain := s.Get(cell.Result), reference.Get(len(ports)-1).Uint64(); got != want || plain != want {
				t.Fatalf("the model gives %d and the reference %d, want %d", got, plain, want)
			}
		}))
	}
}
