package cells_test

import (
	"math/rand/v2"
	"testing"

	"github.com/weft-hdl/weft/cells"
)

func TestBookingPassesToTheNextRequesterInTurn(t *testing.T) {
	for _, n := range []int{1, 2, 3, 4, 7, 8, 17} {
		for _, lut4 := range []bool{false, true} {
			checkBooking(t, n, lut4)
		}
	}
}

func checkBooking(t *testing.T, n int, lut4 bool) {
	b := cells.NewBooking(n, cells.ByTurns, lut4)
	s, random := modelOf(t, b), rand.New(rand.NewPCG(3, uint64(n)))
	holder, busy := n-1, false
	for cycle := range 2000 {
		req, free := random.Uint64N(1<<n), !busy || random.IntN(2) == 0
		for range cycle % 5 {
			req &= random.Uint64()
		}
		s.Set(b.Req, req)
		s.Set(b.Free, bitOf(free))
		if s.Get(b.Busy) != bitOf(busy) || s.Get(b.Held) != bitOf(busy)<<holder || s.Get(b.Holder) != uint64(holder) {
			t.Fatalf("%d requesters, lut4 %v, cycle %d: busy %d, held %b, holder %d; want %v and %d",
				n, lut4, cycle, s.Get(b.Busy), s.Get(b.Held), s.Get(b.Holder), busy, holder)
		}
		if free {
			busy = req != 0
		}
		for searching := free && busy; searching; searching = req>>holder&1 == 0 {
			holder = (holder + 1) % n
		}
		clockEdge(t, s)
	}
}
