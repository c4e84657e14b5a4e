package plane

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTranspositionsMatchTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for width := 1; width <= 64; width++ {
		var planes, lanes, noisy [64]uint64
		for i := range planes {
			planes[i] = rng.Uint64()
		}
		for lane := range lanes {
			for bit := range width {
				lanes[lane] |= planes[bit] >> lane & 1 << bit
			}
			noisy[lane] = lanes[lane] | rng.Uint64()<<width
		}
		fast, portable := planes, planes
		clear(portable[width:])
		ToLanes(&fast, width)
		toLanes(&portable, squareSide(width))
		if fast != lanes || portable != lanes {
			t.Errorf("%d planes to lanes: got %x and %x, want %x", width, fast, portable, lanes)
		}
		ToPlanes(&fast, &noisy, width)
		toPlanes(&portable, &noisy, squareSide(width))
		if want := planes[:width]; !slices.Equal(fast[:width], want) || !slices.Equal(portable[:width], want) {
			t.Errorf("lanes to %d planes: got %x and %x, want %x", width, fast, portable, want)
		}
	}
}
