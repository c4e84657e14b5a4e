package plane

import "math/bits"

// ToLanes turns the first width words, each one bit of 64 lanes, into a word
// for each lane.
func ToLanes(m *[64]uint64, width int) {
	side := squareSide(width)
	clear(m[width:side])
	if hasAVX2 {
		toLanesAVX2(m, side)
	} else {
		toLanes(m, side)
	}
}

// ToPlanes undoes ToLanes. It ignores the lanes' bits from width up.
func ToPlanes(planes, lanes *[64]uint64, width int) {
	if hasAVX2 {
		toPlanesAVX2(planes, lanes, squareSide(width))
	} else {
		toPlanes(planes, lanes, squareSide(width))
	}
}

func toLanes(m *[64]uint64, side int) {
	transposeSquares(m, side)
	mask := all >> (64 - side)
	for low := 64 - side; low >= 0; low -= side {
		lanes := m[low:][:side]
		for i, word := range m[:side] {
			lanes[i] = word >> (low & 63) & mask
		}
	}
}

func toPlanes(m, lanes *[64]uint64, side int) {
	mask := all >> (64 - side)
	for i := range side {
		var word uint64
		for low := 0; low < 64; low += side {
			word |= lanes[(low+i)&63] & mask << (low & 63)
		}
		m[i] = word
	}
	transposeSquares(m, side)
}

// squareSide rounds a width up to a power of two. A narrow value so costs a few
// small squares, transposed side by side, and not the whole matrix.
func squareSide(width int) int { return max(MaxStride, 1<<bits.Len(uint(width-1))) }

var lowHalves = [...]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
	0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
}

// transposeSquares transposes each square of bits in the first side words.
func transposeSquares(m *[64]uint64, side int) {
	for round, half := 0, 1; half < side; round, half = round+1, half*2 {
		mask := lowHalves[round]
		for i := 0; i < side; i = (i + half + 1) &^ half {
			upper, lower := &m[i&63], &m[(i+half)&63]
			swap := (*upper>>(half&63) ^ *lower) & mask
			*upper ^= swap << (half & 63)
			*lower ^= swap
		}
	}
}
