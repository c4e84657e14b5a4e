package cells_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// history is what the definitions of the policies speak of. Times are cycles, from 1.
type history struct {
	n, takes, winner int
	granted, asked   []int
}

// definitions give each requester a rank: the lowest wins, and none that is negative.
var definitions = map[string]struct {
	policy cells.Policy
	rank   func(h *history, i int) int
}{
	"round robin": {cells.ByTurns, func(h *history, i int) int { return (i - h.winner - 1 + h.n) % h.n }},
	"fixed":       {cells.ByPriority, func(_ *history, i int) int { return i }},
	"slots":       {cells.BySlots, func(h *history, i int) int { return int(bitOf(i == h.takes%h.n)) - 1 }},
	"lru":         {cells.ByLeastRecent, func(h *history, i int) int { return h.granted[i] }},
	"fcfs":        {cells.ByArrival, func(h *history, i int) int { return h.asked[i] }},
}

// Each requester asks until it wins, holds the lock for a while, and rests.
func TestLocksFollowTheDefinitionOfTheirPolicy(t *testing.T) {
	for name, d := range definitions {
		for _, n := range []int{1, 2, 3, 4, 7, 16} {
			t.Run(fmt.Sprintf("%s for %d", name, n), func(t *testing.T) { checkLock(t, d.policy, n, d.rank) })
		}
	}
}

func checkLock(t *testing.T, policy cells.Policy, n int, rank func(*history, int) int) {
	lock := cells.NewLock(n, policy)
	s, random := modelOf(t, lock), rand.New(rand.NewPCG(2, uint64(n)))
	h := &history{n: n, winner: -1, granted: make([]int, n), asked: make([]int, n)}
	var req, held uint64
	for now := 1; now < 3000; now++ {
		var ranks []int
		for i := range n {
			if req>>i&1 == 0 && random.IntN(2*n) == 0 {
				req, h.asked[i] = req|1<<i, now
			}
			if req>>i&1 == 1 && rank(h, i) >= 0 {
				ranks = append(ranks, rank(h, i))
			}
		}
		s.Set(lock.Req, req)
		grant := s.Get(lock.Grant)
		if s.Get(lock.Held) != held || held != 0 && grant != held {
			t.Fatalf("cycle %d: grant %b and held %b while %b holds the lock", now, grant, s.Get(lock.Held), held)
		}
		if held == 0 {
			winner := slices.Index(hdl.Each(n, func(i int) uint64 { return 1 << i }), grant)
			// After an idle cycle any requester may begin the round.
			_, turns := policy(n).(*cells.RoundRobin)
			free := turns && h.winner < 0
			if len(ranks) == 0 && grant != 0 || len(ranks) > 0 && (winner < 0 || req&grant == 0 || !free && rank(h, winner) != slices.Min(ranks)) {
				t.Fatalf("cycle %d: grant %b for requests %b after %+v", now, grant, req, h)
			}
			if h.takes, h.winner = h.takes+1, winner; winner >= 0 {
				h.granted[winner] = now
			}
		}
		done := grant != 0 && random.IntN(2) == 0
		s.Set(lock.Done, bitOf(done))
		if held = grant; done {
			req, held = req&^grant, 0
		}
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
	}
}
