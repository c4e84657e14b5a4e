package hdl

import (
	"reflect"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Mux returns a if the bit sel is set, else b.
func Mux[T any](sel Signal, a, b T) T {
	sel = needBit("Mux", sel)
	needBundle[T]("Mux", sel)
	return combine("Mux", a, b, func(x, y Signal) Signal {
		if x.Width() != y.Width() {
			return unequal("Mux", x.Width(), x, y)
		}
		return apply(ir.Mux, x.Width(), sel, x, y)
	})
}

// When returns value if the bit cond is set, else zeros.
func When[T any](cond Signal, value T) T {
	cond = needBit("When", cond)
	needBundle[T]("When", cond)
	return Map(value, func(s Signal) Signal { return s.And(cond.Repeat(s.Width())) })
}

// Select returns options[index]. An index past the end gives one of the options.
func Select[T any](index Signal, options ...T) T {
	if len(options) == 0 {
		var none T
		return spoil(none, "Select: there are no options")
	}
	top := IndexBits(len(options)) - 1
	switch {
	case top < 0:
		return options[0]
	case top >= index.Width():
		return spoil(options[0], "Select: %v has %d bits, too few for %d options", index, index.Width(), len(options))
	}
	return Mux(index.Bit(top), Select(index, options[1<<top:]...), Select(index, options[:1<<top]...))
}

// Pick returns the OR of the options whose bit in oneHot is set.
func Pick[T any](oneHot Signal, options ...T) T {
	if len(options) == 0 {
		var none T
		return spoil(none, "Pick: there are no options")
	}
	if oneHot.Width() != len(options) {
		return spoil(options[0], "Pick: %v has %d bits for %d options", oneHot, oneHot.Width(), len(options))
	}
	var between func(low, high int) T
	between = func(low, high int) T {
		if high-low == 1 {
			return When(oneHot.Bit(low), options[low])
		}
		middle := (low + high + 1) / 2
		return combine("Pick", between(low, middle), between(middle, high), Signal.Or)
	}
	return between(0, len(options))
}

// Decode returns n bits of which only bit index is set, or none if it is past the end.
func Decode(index Signal, n int) Signal { return Const(n, min(n, 1)).Shl(index) }

// Encode returns the position of the one set bit, in IndexBits(oneHot.Width()) bits.
func Encode(oneHot Signal) Signal {
	return Vector(IndexBits(oneHot.Width()), func(place int) Signal {
		var members []Signal
		for i := range oneHot.Width() {
			if i>>place&1 == 1 {
				members = append(members, oneHot.Bit(i))
			}
		}
		return Cat(members...).Any()
	})
}

// needBundle refuses a choice among Go values, such as ints, which no hardware could make.
func needBundle[T any](call string, sel Signal) {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Interface || t.Size() > 0 && !holdsHardware(t) && !hides(t, false) {
		blame(sel, Signal{}, "%s: %v is no signal or bundle, so hardware cannot choose it; make signals with Const", call, t)
	}
}

func needBit(call string, s Signal) Signal {
	if s.Width() != 1 {
		return wrong(1, "%s: the condition, %v, has %d bits and needs 1", call, s, s.Width())
	}
	return s
}
