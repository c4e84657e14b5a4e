package blockdesign

import (
	"math/bits"
	"slices"
)

// A classSet has a bit for each class of differences: bit d-1 stands for both d and -d.
// The search is compiled once for each size, so that small moduli stay in registers.
type classSet interface {
	[1]uint64 | [maxSearched / 128]uint64
}

// A candidate is a residue that could join the offsets chosen so far.
type candidate[S classSet] struct {
	once, twice S // the classes it would add at least once, and twice
	value       int32
	excess      int32 // how many of those additions would take a class past σ
}

// A level is the state of the walk with a given number of offsets chosen.
type level[S classSet] struct {
	atLeast            []S // atLeast[j] holds the classes met j times or more, up to σ+1
	candidates, sorted []candidate[S]
	slack              int32 // the excess still allowed
}

// A walker backtracks over the offset sets of one problem. It keeps every candidate's excess up
// to date and, since an excess can only grow, leaves a branch as soon as the cheapest
// candidates together cost more than the slack.
type walker[S classSet] struct {
	*problem
	class   []S // by difference
	half    S   // the class of N/2, which is its own negative
	levels  []level[S]
	offsets []int
	bins    [MaxRadix + 1]int32 // for sorting by excess

	turn    int // a branch at sharedDepth is this walker's when turn is a multiple of lanesPerSize
	work    int64
	pauseAt int64
	pause   func(work int64) bool
}

const (
	sharedDepth = 3
	pauseEvery  = 1 << 14
)

// explore returns the first solution in one of several lanes, which between them cover the
// problem, or nil. It reports its work, in candidates examined, to pause, and gives up if that
// returns false.
func (p *problem) explore(lane int, pause func(work int64) bool) []int {
	if p.n/2 <= 64 {
		return walk[[1]uint64](p, lane, pause)
	}
	return walk[[maxSearched / 128]uint64](p, lane, pause)
}

func walk[S classSet](p *problem, lane int, pause func(work int64) bool) []int {
	w := &walker[S]{problem: p, class: make([]S, p.n), levels: make([]level[S], p.radix+1), turn: lane, pause: pause}
	for d := 1; d < p.n; d++ {
		bit := min(d, p.n-d) - 1
		w.class[d][bit/64] = 1 << (bit % 64)
	}
	for depth := range w.levels {
		w.levels[depth].atLeast = make([]S, p.paths+2)
		for i := range len(w.half) {
			w.levels[depth].atLeast[0][i] = ^uint64(0)
		}
	}
	root := &w.levels[0]
	root.slack = int32(p.slack())
	if p.n%2 == 0 {
		// Each pair at distance N/2 counts double, so that class starts half full.
		w.half = w.class[p.n/2]
		for j := 1; j <= p.paths/2; j++ {
			root.atLeast[j] = w.half
		}
	}
	for x := range p.n {
		root.candidates = append(root.candidates, candidate[S]{value: int32(x)})
	}
	// The difference 1 has to occur, so a translation brings 0 and 1 into any design.
	for x := range 2 {
		all := w.levels[x].candidates
		if len(all) == 0 {
			return nil
		}
		w.choose(&all[0], all[1:], 0)
	}
	if w.descend(); len(w.offsets) < p.radix {
		return nil
	}
	return w.offsets
}

// descend explores everything below the current offsets. It reports whether the walk is over:
// the offsets are complete, or pause said to stop.
func (w *walker[S]) descend() (over bool) {
	depth := len(w.offsets)
	if depth == w.radix {
		return true
	}
	if w.work >= w.pauseAt {
		if w.pauseAt = w.work + pauseEvery; !w.pause(w.work) {
			return true
		}
	}
	at, after := &w.levels[depth], w.radix-depth-1
	candidates, byExcess, least := at.candidates, depth >= w.ordered, int32(0)
	if len(candidates) <= after {
		return false
	}
	if byExcess {
		// With the cheapest first, the bound rises fastest as candidates are used up.
		candidates = w.sort(at)
		for i := range candidates[:min(after, len(candidates))] {
			least += candidates[i].excess
		}
	}
	for i := range len(candidates) - after {
		c, reserved := &candidates[i], int32(0)
		if byExcess {
			dearest := candidates[i+after].excess
			if least += dearest; least > at.slack {
				break
			}
			least -= c.excess
			reserved = max(least-dearest, 0)
		}
		if depth == sharedDepth {
			if w.turn++; w.turn%lanesPerSize != 0 {
				continue
			}
		}
		if !byExcess {
			if w.work += int64(depth * depth); !w.canonical(append(w.offsets, int(c.value))) {
				continue
			}
		}
		if w.choose(c, candidates[i+1:], reserved); w.descend() {
			return true
		}
		w.offsets = w.offsets[:depth]
	}
	return false
}

// sort returns the level's candidates by ascending excess, or none if even the cheapest of
// them cannot complete the offsets.
func (w *walker[S]) sort(at *level[S]) []candidate[S] {
	bins := w.bins[:min(int(at.slack), len(w.offsets))+1]
	clear(bins)
	for i := range at.candidates {
		bins[at.candidates[i].excess]++
	}
	needed, start, least := int32(w.radix-len(w.offsets)), int32(0), int32(0)
	for excess, count := range bins {
		bins[excess], start = start, start+count
		least += max(needed-start, 0)
	}
	if least > at.slack {
		return nil
	}
	at.sorted = slices.Grow(at.sorted[:0], len(at.candidates))[:len(at.candidates)]
	for _, c := range at.candidates {
		at.sorted[bins[c.excess]] = c
		bins[c.excess]++
	}
	return at.sorted
}

// choose adds c to the offsets and fills the next level with those of rest that still fit,
// given that the other offsets yet to be chosen cost at least reserved.
func (w *walker[S]) choose(c *candidate[S], rest []candidate[S], reserved int32) {
	at, next := &w.levels[len(w.offsets)], &w.levels[len(w.offsets)+1]
	w.offsets = append(w.offsets, int(c.value))
	w.work += int64((len(rest) + w.paths + 7) * len(w.half))
	next.slack = at.slack - c.excess
	for j := 1; j < len(at.atLeast); j++ {
		for i := range len(w.half) {
			next.atLeast[j][i] = at.atLeast[j][i] | at.atLeast[j-1][i]&c.once[i] | at.atLeast[max(j-2, 0)][i]&c.twice[i]
		}
	}
	nearly, full, closed := next.atLeast[w.paths-1], next.atLeast[w.paths], next.atLeast[w.paths+1]
	for i := range len(closed) {
		closed[i] |= full[i] & w.half[i]
	}

	allowed, from, class := next.slack-reserved, c.value, w.class
	kept, count := slices.Grow(next.candidates[:0], len(rest))[:len(rest)], 0
	for j := range rest {
		old, updated := &rest[j], &kept[count]
		added := &class[max(old.value-from, from-old.value)]
		var clash uint64
		var excess int32
		for i := range len(closed) {
			once, twice := old.once[i]|(*added)[i], old.twice[i]|old.once[i]&(*added)[i]
			updated.once[i], updated.twice[i] = once, twice
			clash |= once&closed[i] | twice&full[i]
			excess += int32(bits.OnesCount64(once&full[i] | twice&nearly[i]))
		}
		updated.value, updated.excess = old.value, excess
		// Keep it if it has no clash and is affordable; a branch here would be unpredictable.
		count += int((clash|-clash|uint64(int64(allowed-excess)))>>63 ^ 1)
	}
	next.candidates = kept[:count]
}
