package hdl

import "github.com/weft-hdl/weft/hdl/ir"

// Cat puts signals side by side, the first in the least significant place.
func Cat(parts ...Signal) Signal {
	var present []Signal
	width := 0
	for _, part := range parts {
		if part.n != nil {
			present = append(present, part)
			width += part.Width()
		}
	}
	if len(present) == 1 {
		return present[0]
	}
	return apply(ir.Cat, width, present...)
}

// Slice returns bits low up to but not including high, as a Go slice does.
func (s Signal) Slice(low, high int) Signal {
	switch {
	case low < 0 || high < low || high > s.Width():
		return wrong(high-low, "Slice: %v has %d bits, so no bits [%d:%d]", s, s.Width(), low, high)
	case low == high:
		return Signal{}
	case high-low == s.Width():
		return s
	}
	part := apply(ir.Slice, high-low, s)
	part.n.low = low
	return part
}

// Bit returns bit i.
func (s Signal) Bit(i int) Signal { return s.Slice(i, i+1) }

// Split returns the bits, least significant first.
func (s Signal) Split() []Signal {
	return Each(s.Width(), s.Bit)
}

// Resize drops high bits or adds zeros there.
func (s Signal) Resize(width int) Signal {
	if width <= s.Width() {
		return s.Slice(0, width)
	}
	return Cat(s, Const(width-s.Width(), 0))
}

// Repeat puts n copies side by side.
func (s Signal) Repeat(n int) Signal {
	if n < 0 || n > MaxWidth {
		return wrong(1, "Repeat: a count of %d is out of range; give 0 to %d", n, MaxWidth)
	}
	return apply(ir.Repeat, n*s.Width(), s)
}

// Each returns f(0) to f(n-1): a row of ports, registers or terms.
func Each[T any](n int, f func(i int) T) []T {
	row := make([]T, max(n, 0))
	for i := range row {
		row[i] = f(i)
	}
	return row
}

// Vector returns the bits f(0) to f(n-1) as one signal.
func Vector(n int, f func(i int) Signal) Signal { return Cat(Each(n, f)...) }
