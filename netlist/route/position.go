package route

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl"
)

// A layout divides the position into fields. Whatever depends on the router alone is worked out
// here, in Go, and costs no gates.
type layout struct {
	bits   int
	fields []field
}

type field struct {
	low, width int
	value      func(router int) *big.Int
}

func (l *layout) wide(width int, value func(router int) *big.Int) field {
	f := field{l.bits, width, value}
	l.bits, l.fields = l.bits+width, append(l.fields, f)
	return f
}

func (l *layout) number(width int, value func(router int) int) field {
	return l.wide(width, func(router int) *big.Int { return big.NewInt(int64(value(router))) })
}

func (l *layout) flags(n int, isSet func(router, i int) bool) field {
	return l.wide(n, func(router int) *big.Int { return mask(n, func(i int) bool { return isSet(router, i) }) })
}

func (l *layout) flag(isSet func(router int) bool) field {
	return l.flags(1, func(router, _ int) bool { return isSet(router) })
}

func (l *layout) position(router int) *big.Int {
	var position, shifted big.Int
	for _, f := range l.fields {
		position.Or(&position, shifted.Lsh(f.value(router), uint(f.low)))
	}
	return &position
}

func (f field) of(position hdl.Signal) hdl.Signal { return position.Slice(f.low, f.low+f.width) }

// mask returns the number whose bit i, below n, is isSet(i).
func mask(n int, isSet func(i int) bool) *big.Int {
	bytes := make([]byte, (n+7)/8)
	for i := range n {
		if isSet(i) {
			bytes[len(bytes)-1-i/8] |= 1 << (i % 8)
		}
	}
	return new(big.Int).SetBytes(bytes)
}

// An arc is a stretch of a ring that differs from router to router: the places after one, up to
// and including another.
type arc struct{ after, last, wraps field }

// arc adds the stretch of a ring of size places that has the given start and length, below size.
func (l *layout) arc(size int, stretch func(router int) (after, length int)) arc {
	after := func(router int) int { from, _ := stretch(router); return from % size }
	last := func(router int) int { from, length := stretch(router); return (from + length) % size }
	return arc{
		l.number(hdl.IndexBits(size), after),
		l.number(hdl.IndexBits(size), last),
		l.flag(func(router int) bool { return last(router) < after(router) }),
	}
}

func (a arc) holds(position, place hdl.Signal) hdl.Signal {
	return place.Gt(a.after.of(position)).Xor(place.Gt(a.last.of(position))).Xor(a.wraps.of(position))
}
