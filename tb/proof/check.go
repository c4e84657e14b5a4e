package proof

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb/yosys"
)

// Result is the verdict on the assertions of one name in one claim.
type Result struct {
	Subject  string `json:"subject"`
	Property string `json:"property"`
	yosys.Verdict
}

// Holds reports whether the property was proved, for ever or to a depth.
func (r Result) Holds() bool { return r.Outcome == yosys.Proved || r.Outcome == yosys.Bounded }

// sizedPatience multiplies the time for a claim that is expected to yield to
// induction, so that its verdict does not hang on the speed of the machine.
const sizedPatience = 20

// Check proves each property of each claim. It first tries a claim's properties
// together, which is quickest if it works, and then one by one, so that a hard
// or false one does not hold up the others.
func Check(ctx context.Context, claims []Claim, effort yosys.Effort) ([]Result, error) {
	together := make([]yosys.Outcome, len(claims))
	err := each(ctx, "proving claims", len(claims), func(ctx context.Context, i int) error {
		patience := effort.Induction / 2
		if claims[i].Sized {
			patience = effort.Induction * sizedPatience
		}
		v, err := yosys.Prove(ctx, claims[i].Design, yosys.Effort{Induction: patience})
		if err == nil {
			together[i] = v.Outcome
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var results []Result
	var open []int
	var claimOf []Claim
	for i, claim := range claims {
		for _, property := range Properties(claim.Design) {
			if together[i] != yosys.Proved {
				open, claimOf = append(open, len(results)), append(claimOf, claim)
			}
			results = append(results, Result{claim.Subject, property, yosys.Verdict{Outcome: yosys.Proved}})
		}
	}
	err = each(ctx, "proving properties one by one", len(open), func(ctx context.Context, i int) error {
		r := &results[open[i]]
		v, err := yosys.Prove(ctx, Only(claimOf[i].Design, r.Property), effort)
		if err == nil {
			r.Verdict = *v
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// each does n jobs, as many at a time as there are processors.
func each(ctx context.Context, task string, n int, job func(ctx context.Context, i int) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	var done atomic.Int64
	for i := range n {
		workers.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			defer func() { netlist.ReportProgress(ctx, netlist.Progress{Task: task, Done: done.Add(1), Total: int64(n)}) }()
			return job(ctx, i)
		})
	}
	return workers.Wait()
}
