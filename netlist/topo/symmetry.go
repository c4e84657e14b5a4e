package topo

import "slices"

// transitive reports whether automorphisms take router 0 to every other router.
func transitive(next adjacency) bool {
	for _, far := range next {
		if len(far) != len(next[0]) {
			return false
		}
	}
	m := newMatcher(next)
	var found [][]int32
	reached, orbit := make([]bool, len(next)), []int32{0}
	reached[0] = true
	for target := len(next) - 1; target > 0; target-- {
		if reached[target] {
			continue
		}
		image := m.extend(0, make([]uint64, len(next)), target)
		if image == nil {
			return false
		}
		found = append(found, image)
		for i := 0; i < len(orbit); i++ {
			for _, image := range found {
				if r := image[orbit[i]]; !reached[r] {
					reached[r], orbit = true, append(orbit, r)
				}
			}
		}
	}
	return true
}

// A matcher searches for automorphisms. It pins routers, starting with 0, until their distances
// give every router a colour of its own; an automorphism is then fixed by the images of the pins.
type matcher struct {
	sweep   *sweep
	pins    []int
	colours [][]uint64 // after each pin
}

func newMatcher(next adjacency) *matcher {
	m := &matcher{sweep: newSweep(next)}
	colours := make([]uint64, len(next))
	for pin := 0; pin >= 0; {
		colours = m.recolour(colours, pin)
		m.pins, m.colours = append(m.pins, pin), append(m.colours, colours)
		count := map[uint64]int{}
		for _, c := range colours {
			count[c]++
		}
		pin = slices.IndexFunc(colours, func(c uint64) bool { return count[c] > 1 })
	}
	return m
}

// recolour mixes each router's distance from pin, and then its neighbours' colours, into its own.
func (m *matcher) recolour(old []uint64, pin int) []uint64 {
	own, colours := make([]uint64, len(old)), make([]uint64, len(old))
	for r, d := range m.sweep.from(pin) {
		own[r] = mix(old[r] + uint64(d) + 1)
	}
	for r, far := range m.sweep.next {
		colours[r] = mix(mix(own[r]) + sumAt(own, far))
	}
	return colours
}

// extend returns an automorphism that takes pin number depth to target, and the earlier pins to
// the routers that produced the given colours, or nil if there is none.
func (m *matcher) extend(depth int, colours []uint64, target int) []int32 {
	colours = m.recolour(colours, target)
	if sumAt(colours, m.sweep.order) != sumAt(m.colours[depth], m.sweep.order) {
		return nil
	}
	if depth+1 == len(m.pins) {
		return m.automorphism(m.colours[depth], colours)
	}
	wanted := m.colours[depth][m.pins[depth+1]]
	for r, c := range colours {
		if c == wanted {
			if image := m.extend(depth+1, colours, r); image != nil {
				return image
			}
		}
	}
	return nil
}

// automorphism maps each router to the one that now has its colour, if that keeps every link.
func (m *matcher) automorphism(before, after []uint64) []int32 {
	holder := make(map[uint64]int32, len(after))
	for r, c := range after {
		holder[c] = int32(r)
	}
	image := make([]int32, len(before))
	for r, c := range before {
		image[r] = holder[c]
	}
	linkedFrom := slices.Repeat([]int{-1}, len(image))
	for r, far := range m.sweep.next {
		for _, to := range m.sweep.next[image[r]] {
			linkedFrom[to] = r
		}
		if slices.ContainsFunc(far, func(to int32) bool { return linkedFrom[image[to]] != r }) {
			return nil
		}
	}
	return image
}

func sumAt(values []uint64, indices []int32) (sum uint64) {
	for _, i := range indices {
		sum += values[i]
	}
	return sum
}

// mix is the SplitMix64 finaliser.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
