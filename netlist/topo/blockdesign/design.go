// Package blockdesign finds the cyclic block designs that distributed crossbars are wired by.
//
// A design has N points and N blocks. Block b holds the points b-a, modulo N, for each of its m
// offsets a, so two points share as many blocks as their difference occurs among the offsets.
// In a symmetric design every difference occurs σ times. Where there is none, a 1-extended
// design serves: every difference occurs σ or σ+1 times, with N as large as can be (Karavay and
// Podlazov, "Extended block designs for ideal system networks", Control Sciences 4, 2012).
//
// [Search] finds a design, [Design.Verify] checks one by other means, and [Design.Wire] turns
// it into switches and links.
package blockdesign

import (
	"fmt"
	"slices"
)

// The limits of a design.
const (
	MaxPoints = 4096
	MaxRadix  = 256
)

// A Design is a cyclic symmetric or 1-extended block design.
type Design struct {
	Points  int   // N
	Paths   int   // σ
	Offsets []int // m of them: the radix
	// Optimal says that every larger N is ruled out for this radix and σ.
	Optimal bool
}

// Radix returns m: the points in a block, and the blocks that a point is in.
func (d Design) Radix() int { return len(d.Offsets) }

// Delta returns δ, the number of differences that occur σ+1 times: 0 in a symmetric design.
func (d Design) Delta() int { return d.Radix()*(d.Radix()-1) - d.Paths*(d.Points-1) }

// Block returns the points of block b, in the order of the offsets.
func (d Design) Block(b int) []int {
	points := make([]int, d.Radix())
	for k, a := range d.Offsets {
		points[k] = (b - a + d.Points) % d.Points
	}
	return points
}

// Verify checks the design by listing its blocks and counting those that point 0 shares with
// each other point; by rotation, that covers every pair. It shares nothing with the search.
func (d Design) Verify() error {
	for k, a := range d.Offsets {
		if a < 0 || a >= d.Points {
			return fmt.Errorf("offset %d is outside 0 to %d", a, d.Points-1)
		}
		if slices.Contains(d.Offsets[:k], a) {
			return fmt.Errorf("offset %d is given twice", a)
		}
	}
	shared := make([]int, d.Points)
	for b := range d.Points {
		if block := d.Block(b); slices.Contains(block, 0) {
			for _, point := range block {
				shared[point]++
			}
		}
	}
	for point := 1; point < d.Points; point++ {
		if count := shared[point]; count != d.Paths && count != d.Paths+1 {
			return fmt.Errorf("endpoints 0 and %d share %d switches, not %d or %d", point, count, d.Paths, d.Paths+1)
		}
	}
	return nil
}

// FromOffsets returns the largest design that has the given offsets, kept in their order.
func FromOffsets(offsets []int, paths int) (Design, error) {
	sizes, err := possibleSizes(len(offsets), paths)
	if err != nil {
		return Design{}, fmt.Errorf("offsets %v: %w", offsets, err)
	}
	for _, n := range sizes {
		if d := (Design{n, paths, slices.Clone(offsets), n == sizes[0]}); d.Verify() == nil {
			return d, nil
		}
	}
	example := Design{Points: sizes[0], Paths: paths, Offsets: offsets}
	return Design{}, fmt.Errorf("offsets %v make no design with paths %d at any size (with %d endpoints, %w): "+
		"correct them, or leave them out to have a design found", offsets, paths, example.Points, example.Verify())
}
