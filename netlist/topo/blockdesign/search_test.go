package blockdesign

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func search(t testing.TB, radix, paths int, options Options) Design {
	t.Helper()
	d, err := Search(t.Context(), radix, paths, options)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// largest[σ][m] is Karavay and Podlazov's table 6, with (11, 1) filled in and (9, 3) corrected.
var largest = map[int]map[int]int{
	1: {3: 7, 4: 13, 5: 21, 6: 31, 7: 39, 8: 57, 9: 73, 10: 91, 11: 95, 12: 133},
	2: {3: 4, 4: 7, 5: 11, 6: 15, 7: 21, 8: 27, 9: 37, 10: 42, 11: 51, 12: 63},
	3: {4: 5, 5: 7, 6: 11, 7: 15, 8: 19, 9: 24, 10: 29, 11: 36, 12: 43},
	4: {5: 6, 6: 8, 7: 11, 8: 15, 9: 19, 10: 22, 11: 27, 12: 33},
	6: {13: 26},
	7: {14: 26},
}

func TestPublishedSizes(t *testing.T) {
	for paths, row := range largest {
		for radix, want := range row {
			if radix == 11 && paths == 1 {
				continue // BenchmarkSearch settles it, which takes longer than all the rest
			}
			if d := search(t, radix, paths, Options{}); d.Points != want || !d.Optimal || d.Radix() != radix {
				t.Errorf("(%d, %d): got %+v, want %d points, optimal", radix, paths, d, want)
			}
		}
	}
}

// backtrack returns the first solution of any lane, with no constructions to help.
func backtrack(n, radix, paths int) []int {
	for lane := range lanesPerSize {
		if offsets := newProblem(n, radix, paths).explore(lane, func(int64) bool { return true }); offsets != nil {
			return offsets
		}
	}
	return nil
}

// The pruning must lose nothing: at every size it agrees with trying every set.
func TestBacktrackingAgainstBruteForce(t *testing.T) {
	for n := 2; n <= 23; n++ {
		exists := map[[2]int]bool{}
		for set := uint32(3); set < 1<<n; set += 4 {
			least, most := n, 0
			for d := 1; d <= n/2; d++ {
				count := bits.OnesCount32(set & (set<<d | set>>(n-d)))
				least, most = min(least, count), max(most, count)
			}
			for paths := most - 1; paths <= least; paths++ {
				exists[[2]int{bits.OnesCount32(set), paths}] = true
			}
		}
		for radix := 2; radix <= min(n, 12); radix++ {
			for paths := 1; paths <= radix; paths++ {
				offsets := backtrack(n, radix, paths)
				if (offsets != nil) != exists[[2]int{radix, paths}] || offsets != nil && (Design{n, paths, offsets, false}).Verify() != nil {
					t.Errorf("N %d, radix %d, paths %d: found %v", n, radix, paths, offsets)
				}
			}
		}
	}
}

// These sizes have one design, or very few, up to symmetry, so a branch wrongly cut would show.
func TestBacktrackingFindsRareDesigns(t *testing.T) {
	for _, c := range [][3]int{{39, 7, 1}, {57, 8, 1}, {73, 9, 1}, {91, 10, 1}, {37, 9, 2}, {95, 11, 1}} {
		p, found := newProblem(c[0], c[1], c[2]), false
		for lane := 0; lane < lanesPerSize && !found; lane++ {
			offsets := p.explore(lane, func(int64) bool { return true })
			found = offsets != nil && p.design(offsets).Verify() == nil
		}
		if !found {
			t.Errorf("no design for %v", c)
		}
	}
}

func TestPlanes(t *testing.T) {
	for _, q := range []int{2, 3, 4, 5, 7, 8, 9, 16, 25, 27, 32, 49, 61} {
		for radix := q + 1; radix <= q+2 && (radix == q+1 || singer(q+1) == nil); radix++ {
			if d := fromPlane(radix); d.Points != q*q+q+1 || d.Radix() != radix || d.Verify() != nil {
				t.Errorf("order %d, radix %d: got %+v", q, radix, d)
			}
		}
	}
}

func TestBruckRyserChowla(t *testing.T) {
	for design, want := range map[[3]int]bool{
		{43, 7, 1}: false, {211, 15, 1}: false, {22, 7, 2}: false, {29, 8, 2}: false, {46, 10, 2}: false, {67, 12, 2}: false,
		{111, 11, 1}: true, {157, 13, 1}: true, {16, 6, 2}: true, {79, 13, 2}: true, {25, 9, 3}: true, {71, 15, 3}: true,
	} {
		if bruckRyserChowla(design[0], design[1], design[2]) != want {
			t.Errorf("%v: want %v", design, want)
		}
	}
}

func TestEffortLimitGivesTheSameDesignOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var designs []Design
	var reports [2][]Progress
	for i, cores := range []int{1, 7} {
		runtime.GOMAXPROCS(cores)
		designs = append(designs, search(t, 13, 2, Options{Effort: 1 << 25, Progress: func(p Progress) { reports[i] = append(reports[i], p) }}))
	}
	if diff := cmp.Diff(designs[0], designs[1]) + cmp.Diff(reports[0], reports[1]); diff != "" {
		t.Error(diff)
	}
	if last := reports[0][len(reports[0])-1]; designs[0].Optimal || last.Best != designs[0].Points || !slices.Contains(last.Open, last.Best+1) {
		t.Errorf("got %+v after %+v, want larger sizes left open", designs[0], last)
	}
}

func TestExhaustiveIgnoresTheLimit(t *testing.T) {
	if search(t, 10, 2, Options{Effort: 1}).Optimal || !search(t, 10, 2, Options{Effort: 1, Exhaustive: true}).Optimal {
		t.Error("only the exhaustive search should settle (10, 2)")
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Search(ctx, 13, 1, Options{Exhaustive: true, Progress: func(Progress) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSearchRefusals(t *testing.T) {
	for c, want := range map[[2]int]string{
		{1, 1}: "use 2 to 256", {4, 0}: "use 1 to 4", {4, 5}: "use 1 to 4", {65, 1}: "limit is 4096", {21, 1}: "do without it",
	} {
		if _, err := Search(t.Context(), c[0], c[1], Options{Exhaustive: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", c, err, want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, c := range [][2]int{{10, 2}, {11, 1}, {11, 2}, {12, 2}, {12, 3}} {
		b.Run(fmt.Sprintf("radix=%d/paths=%d", c[0], c[1]), func(b *testing.B) {
			for b.Loop() {
				if d := search(b, c[0], c[1], Options{}); d.Points != largest[c[1]][c[0]] || !d.Optimal {
					b.Fatalf("got %+v", d)
				}
			}
		})
	}
}
