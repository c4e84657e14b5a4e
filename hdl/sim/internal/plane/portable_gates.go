package plane

// spans is gates with every address worked out, since that takes an
// interpreter longer than the gates themselves do.
type spans []spanOp

// spanOp is an instruction on a run of words.
type spanOp struct {
	dst, a, b int32
	words     uint16
	form      uint8 // in normalForms
	// repeats says that b is one plane, which serves for each of the run.
	repeats bool
}

func (g *Gates) portable(stride int) runner {
	var ops spans
	for block := range g.Count {
		at := func(l Loc) int32 {
			if l < 0 {
				return int32(^l) * int32(stride)
			}
			return int32(g.Word(l, block*stride, stride))
		}
		for _, in := range g.Code {
			if in.Op == Repeat {
				ops = g.Loops[in.A].appendTo(ops, stride, at)
			} else {
				ops = append(ops, spanOp{at(in.Dst), at(in.A), at(in.B), uint16(stride), uint8(in.Op), false})
			}
		}
	}
	return ops
}

func (l *Loop) appendTo(ops spans, stride int, at func(Loc) int32) spans {
	for low := 0; low < l.Bits; low += LoopTemps {
		operand := func(name Loc) (address int32, shared bool) {
			if name >= 0 {
				o := l.Operands[name]
				if name, shared = o.Loc, o.Shared; !shared {
					name += Loc(low)
				}
			}
			return at(name), shared
		}
		for _, in := range l.Code {
			dst, _ := operand(in.Dst)
			a, sharedA := operand(in.A)
			b, sharedB := operand(in.B)
			op := spanOp{dst, a, b, uint16(min(LoopTemps, l.Bits-low) * stride), uint8(in.Op), sharedA || sharedB}
			if sharedA && sharedB { // no word at all: spread A first
				ops, op.a = append(ops, spanOp{dst, dst, a, op.words, uint8(Copy) + swapped, true}), dst
			} else if sharedA {
				op.a, op.b, op.form = b, a, op.form+swapped
			}
			ops = append(ops, op)
		}
	}
	return ops
}

func (s spans) run(mem []uint64, stride int) {
	for s = s.runShort(mem); len(s) > 0; s = s[1:].runShort(mem) {
		op := &s[0]
		if f, dst := &normalForms[op.form], mem[op.dst:][:op.words]; op.repeats {
			f.withPlane(dst, mem[op.a:], mem[op.b:][:stride])
		} else {
			f.withWords(dst, mem[op.a:], mem[op.b:])
		}
	}
}

// runShort does the instructions up to the first that is worth a call.
func (s spans) runShort(mem []uint64) (rest spans) {
	for i := range s {
		switch op, f := &s[i], &normalForms[s[i].form]; {
		case op.words == 1:
			mem[op.dst] = f.of(mem[op.a], mem[op.b])
		case op.words == MaxStride && !op.repeats:
			d, x, y := vectorAt(mem, int(op.dst)), vectorAt(mem, int(op.a)), vectorAt(mem, int(op.b))
			d[0], d[1] = f.of(x[0], y[0]), f.of(x[1], y[1])
			d[2], d[3] = f.of(x[2], y[2]), f.of(x[3], y[3])
		default:
			return s[i:]
		}
	}
	return nil
}

type vector [MaxStride]uint64

func vectorAt(mem []uint64, i int) *vector { return (*vector)(mem[i : i+MaxStride]) }

// normalForm writes an operation as an XOR of a, b and their AND, so that one
// expression serves for all of them and nothing is dispatched.
type normalForm struct{ a, b, both uint64 }

const all = ^uint64(0)

// swapped leads from an operation to that with its operands exchanged.
const swapped = uint8(Repeat)

var normalForms = func() (forms [1 << 8]normalForm) { // as long as an index can be, which spares a check
	copy(forms[:], []normalForm{Copy: {a: all}, And: {both: all}, AndNot: {a: all, both: all}, Or: {all, all, all}, Xor: {a: all, b: all}})
	for op, f := range forms[:swapped] {
		forms[swapped+uint8(op)] = normalForm{f.b, f.a, f.both}
	}
	return forms
}()

func (f *normalForm) of(a, b uint64) uint64 { return a&(f.a^b&f.both) ^ b&f.b }

func (f *normalForm) withWords(dst, a, b []uint64) {
	form, i := *f, 0
	for isOr := f == &normalForms[Or]; isOr && i+MaxStride <= len(dst); i += MaxStride { // the sum of every multiplexer
		d, x, y := vectorAt(dst, i), vectorAt(a, i), vectorAt(b, i)
		d[0], d[1], d[2], d[3] = x[0]|y[0], x[1]|y[1], x[2]|y[2], x[3]|y[3]
	}
	for a, b = a[:len(dst)], b[:len(dst)]; i < len(dst); i++ {
		dst[i] = form.of(a[i], b[i])
	}
}

func (f *normalForm) withPlane(dst, a, plane []uint64) {
	var keep, flip vector
	for w := range keep {
		b := plane[w&(len(plane)-1)]
		keep[w], flip[w] = f.a^b&f.both, b&f.b
	}
	i := 0
	for a = a[:len(dst)]; i+MaxStride <= len(dst); i += MaxStride {
		d, x := vectorAt(dst, i), vectorAt(a, i)
		d[0], d[1] = x[0]&keep[0]^flip[0], x[1]&keep[1]^flip[1]
		d[2], d[3] = x[2]&keep[2]^flip[2], x[3]&keep[3]^flip[3]
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i]&keep[i%MaxStride] ^ flip[i%MaxStride]
	}
}
