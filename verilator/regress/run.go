package regress

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/verilator"
	"github.com/weft-hdl/weft/verilator/verilate"
)

// Options say how to run a matrix.
type Options struct {
	Jobs      int     `key:"jobs" min:"1" max:"4096" help:"builds and cases at a time (default: one for each core)"`
	Shard     Shard   `key:"shard" arg:"I/N" help:"run only part I of N equal parts, counted from 1"`
	Seed      *uint64 `key:"seed" help:"mix this into every case's seed, for fresh stimulus"`
	Timeout   float64 `key:"timeout" arg:"SECONDS" min:"0.001" max:"1e7" help:"the time limit of each build and each case (default: 600)"`
	Resume    bool    `key:"resume" help:"skip the cases that passed in the last run of this file, shard and seed"`
	Coverage  bool    `key:"coverage" help:"report Verilator's line and toggle coverage of each fabric"`
	Artifacts string  `key:"artifacts" arg:"DIR" help:"where failures leave their waveforms, and fabrics their coverage (default: weft-artifacts)"`

	// Finished, if set, is told of each outcome in turn, and of how far the run is.
	Finished func(o Outcome, done, total int)
}

// Run runs a matrix. A case that fails is part of the report; the error is for
// bad input, a missing Verilator, or the end of ctx.
func Run(ctx context.Context, m *Matrix, o Options) (*Report, error) {
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	o.Timeout = cmp.Or(o.Timeout, 600)
	o.Artifacts = cmp.Or(o.Artifacts, "weft-artifacts")
	cases := slices.Clone(o.Shard.pick(m.Cases))
	if o.Seed != nil {
		for i := range cases {
			cases[i].reseed(*o.Seed)
		}
	}
	groups := byFabric(cases)
	if err := validate(ctx, groups); err != nil {
		return nil, err
	}
	journal, err := openJournal(ctx, m.File, o)
	if err != nil {
		return nil, err
	}
	defer journal.close()

	r := &runner{Options: o, journal: journal, slots: make(chan struct{}, o.Jobs), total: len(cases)}
	report := &Report{Outcomes: make([]Outcome, len(cases))}
	var fabrics errgroup.Group
	fabrics.SetLimit(o.Jobs)
	rest := report.Outcomes
	for _, group := range groups {
		outcomes := rest[:len(group)]
		rest = rest[len(group):]
		for i, c := range group {
			outcomes[i] = Outcome{Case: c, Name: c.Name()}
		}
		fabrics.Go(func() error { return r.runFabric(ctx, outcomes) })
	}
	if err := cmp.Or(fabrics.Wait(), context.Cause(ctx)); err != nil {
		return nil, err
	}
	for _, outcome := range report.Outcomes {
		if outcome.Failure == "" {
			report.Passed++
		} else {
			report.Failed++
		}
	}
	return report, nil
}

type runner struct {
	Options
	journal *journal
	slots   chan struct{}

	mutex       sync.Mutex
	done, total int
}

// within runs a job under the time limit, in a slot that the caller has taken.
func (r *runner) within(ctx context.Context, job func(context.Context) error) error {
	defer func() { <-r.slots }()
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(r.Timeout*float64(time.Second)),
		fmt.Errorf("timed out after %g s; a larger --timeout allows longer", r.Timeout))
	defer cancel()
	err := job(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// runFabric lints and builds one fabric, and runs its cases.
func (r *runner) runFabric(ctx context.Context, outcomes []Outcome) error {
	var fabric *netlist.Fabric
	var model *verilator.Model
	var source *verilate.Source
	r.slots <- struct{}{}
	broken := r.within(ctx, func(ctx context.Context) (err error) {
		c := outcomes[0].Case
		if fabric, err = netlist.Build(ctx, c.Description); err != nil {
			return err
		}
		if source, err = c.Source.Read(fabric); err != nil || r.journal.resume(outcomes, source) {
			return err
		}
		options := verilator.Options{RTL: source, Lint: c.Source.RTL == "", Coverage: r.Coverage}
		for _, o := range outcomes {
			options.Cycles += cmp.Or(o.Case.Workload.Cycles, tb.Rough().Cycles)
		}
		model, err = verilator.Build(ctx, fabric.Design, options)
		return err
	})
	if model != nil {
		defer model.Close()
	}
	var cases errgroup.Group
	for i := range outcomes {
		o := &outcomes[i]
		if o.Resumed || broken != nil {
			cases.Go(func() error { return r.finish(ctx, o, nil, broken) })
			continue
		}
		r.slots <- struct{}{}
		cases.Go(func() error {
			var waveform *verilator.Waveform
			failure := r.within(ctx, func(ctx context.Context) (err error) {
				waveform, err = o.run(ctx, model, fabric)
				return err
			})
			return r.finish(ctx, o, waveform, failure)
		})
	}
	if err := cases.Wait(); err != nil || model == nil || !r.Coverage {
		return err
	}
	return r.keepCoverage(outcomes, model.Coverage())
}

func (o *Outcome) run(ctx context.Context, model *verilator.Model, f *netlist.Fabric) (*verilator.Waveform, error) {
	defer func(start time.Time) { o.Seconds = time.Since(start).Seconds() }(time.Now())
	traffic, err := o.Case.Workload.Over(tb.Rough(), f)
	if err != nil {
		return nil, err
	}
	result, err := model.Cosim(ctx, f, traffic)
	if err != nil {
		return nil, err
	}
	o.Cycles, o.Packets = result.Cycles, result.Packets
	return result.Waveform, result.Err
}

// finish records how a case went, unless it was the run that was interrupted.
func (r *runner) finish(ctx context.Context, o *Outcome, waveform *verilator.Waveform, failure error) (err error) {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case failure != nil && !o.Resumed:
		r.keepFailure(o, waveform, failure)
	case !r.Coverage && !o.Resumed:
		err = r.journal.add(*o)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.done++; r.Finished != nil {
		r.Finished(*o, r.done, r.total)
	}
	return err
}
