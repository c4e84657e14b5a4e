package router

import (
	"slices"

	"github.com/weft-hdl/weft/hdl"
)

// width returns the width of an optional bit.
func width(present bool) int {
	if present {
		return 1
	}
	return 0
}

// mapPresent applies f to the signals of a bundle that the configuration has not left out.
func mapPresent[T any](bundle T, f func(hdl.Signal) hdl.Signal) T {
	return hdl.Map(bundle, func(s hdl.Signal) hdl.Signal {
		if s.Width() == 0 {
			return s
		}
		return f(s)
	})
}

// bitOf returns bit i of each signal of a bundle.
func bitOf[T any](bundle T, i int) T {
	return mapPresent(bundle, func(s hdl.Signal) hdl.Signal { return s.Bit(i) })
}

// sideBySide undoes bitOf: it joins the corresponding signals of one or more bundles.
func sideBySide[T any](bundles []T) T {
	rows := hdl.Each(len(bundles), func(i int) []hdl.Signal { return hdl.Signals(bundles[i]) })
	field := -1
	return hdl.Map(bundles[0], func(hdl.Signal) hdl.Signal {
		field++
		return hdl.Vector(len(rows), func(i int) hdl.Signal { return rows[i][field] })
	})
}

// present returns the cells of a row that has gaps.
func present[T any](row []*T) []*T {
	return slices.DeleteFunc(slices.Clone(row), func(cell *T) bool { return cell == nil })
}

// stock hands out cells, and replicates those of a shape that it has met, so that
// a router with many ports builds each shape once.
type stock[Shape comparable, C hdl.Cell] map[Shape]C

func (s stock[Shape, C]) take(shape Shape, build func() C) C {
	if first, met := s[shape]; met {
		return hdl.Replicate(first, 2)[1]
	}
	s[shape] = build()
	return s[shape]
}
