package blockdesign

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Options adjust a search; the zero value suits most uses.
type Options struct {
	// Effort limits the backtracking, in candidate offsets examined. The default settles every
	// radix up to 12, and gives larger ones a few seconds.
	Effort int64
	// Exhaustive lifts the limit: the search goes on until the design is optimal.
	Exhaustive bool
	// Progress, if set, is called after each round of backtracking, on the caller's goroutine.
	Progress func(Progress)
}

// Progress is the state of a search.
type Progress struct {
	Best  int   // the largest N found, or 0
	Open  []int // the larger N still being searched
	Work  int64
	Limit int64 // of Work; -1 in an exhaustive search
}

const (
	// maxSearched is the largest N tried by backtracking, far beyond what any computer settles.
	maxSearched = 256
	// lanesPerSize is fixed, not the number of cores, so that every machine does the same work.
	lanesPerSize = 16
	longestRound = 1 << 21 // in work per lane
)

// Search returns the largest design that it can find with radix offsets and the given number of
// paths. It uses every core, and its result depends on its arguments alone.
//
// Singer's construction and a search among the orbits of multipliers give a first design.
// Backtracking then works on all the larger sizes side by side, until each has yielded a design,
// been ruled out or been overtaken.
func Search(ctx context.Context, radix, paths int, options Options) (Design, error) {
	sizes, err := possibleSizes(radix, paths)
	if err != nil {
		return Design{}, err
	}
	var best Design
	above := func(limit int) []int {
		return slices.DeleteFunc(slices.Clone(sizes), func(n int) bool { return n <= best.Points || n > limit })
	}
	if paths == 1 {
		best = fromPlane(radix)
	}
	if d := byMultiplier(ctx, above(MaxPoints), radix, paths); d.Points > 0 {
		best = d
	}
	beyondReach := sizes[0] > max(best.Points, maxSearched)
	if beyondReach && options.Exhaustive {
		return Design{}, fmt.Errorf("radix %d with paths %d leaves sizes up to %d open, and an exhaustive search reaches %d: "+
			"do without it", radix, paths, sizes[0], maxSearched)
	}

	var lanes []*lane
	for _, n := range above(maxSearched) {
		p := newProblem(n, radix, paths)
		for i := range lanesPerSize {
			l := startLane(p, i)
			defer l.stop()
			lanes = append(lanes, l)
		}
	}
	state := Progress{Limit: options.limit(radix)}
	for quota := int64(pauseEvery); len(lanes) > 0 && (state.Limit < 0 || state.Work < state.Limit); quota = min(2*quota, longestRound) {
		if state.Limit > 0 {
			quota = min(quota, (state.Limit-state.Work)/int64(len(lanes))+1)
		}
		state.Work += runRound(ctx, lanes, quota)
		if ctx.Err() != nil {
			break
		}
		if i := slices.IndexFunc(lanes, func(l *lane) bool { return l.found != nil }); i >= 0 {
			best = lanes[i].design(lanes[i].found)
		}
		lanes = slices.DeleteFunc(lanes, func(l *lane) bool { return l.finished || l.n <= best.Points })
		if options.Progress != nil {
			state.Best, state.Open = best.Points, openSizes(lanes)
			options.Progress(state)
		}
	}

	best.Optimal = len(lanes) == 0 && !beyondReach
	switch {
	case ctx.Err() != nil:
		return Design{}, ctx.Err()
	case best.Points == 0 && best.Optimal:
		return Design{}, fmt.Errorf("no cyclic design has radix %d and paths %d: use another radix or number of paths", radix, paths)
	case best.Points == 0:
		return Design{}, fmt.Errorf("found no design with radix %d and paths %d within the effort limit: "+
			"use a radix of 12 or less, give known offsets, or search exhaustively", radix, paths)
	}
	return best, best.Verify()
}

func (o Options) limit(radix int) int64 {
	switch {
	case o.Exhaustive:
		return -1
	case o.Effort > 0:
		return o.Effort
	case radix <= 12:
		return 1 << 33
	}
	return 1 << 30
}

// A lane is a walk over a fixed share of one problem, suspended between rounds.
type lane struct {
	*problem
	resume      func() (struct{}, bool)
	stop        func()
	work, until int64
	finished    bool
	found       []int
}

func startLane(p *problem, index int) *lane {
	l := &lane{problem: p}
	l.resume, l.stop = iter.Pull(func(suspend func(struct{}) bool) {
		l.found = p.explore(index, func(work int64) bool {
			l.work = work
			return work < l.until || suspend(struct{}{})
		})
		l.finished = true
	})
	return l
}

// runRound lets every lane do its quota of work, and returns the total done.
func runRound(ctx context.Context, lanes []*lane, quota int64) (work int64) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, l := range lanes {
		work -= l.work
		l.until = l.work + quota
		group.Go(func() error {
			if ctx.Err() == nil {
				l.resume()
			}
			return nil
		})
	}
	_ = group.Wait() // no lane fails
	for _, l := range lanes {
		work += l.work
	}
	return work
}

func openSizes(lanes []*lane) []int {
	sizes := make([]int, len(lanes))
	for i, l := range lanes {
		sizes[i] = l.n
	}
	return slices.Compact(sizes)
}
