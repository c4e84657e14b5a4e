package regress

import (
	"context"
	"fmt"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/verilator"
)

// validate finds what is wrong with any case before the first slow build.
func validate(ctx context.Context, groups [][]Case) error {
	var problems *multierror.Error
	fail := func(at keys.Origin, name string, err error) {
		for _, problem := range keys.Split(err) {
			problems = multierror.Append(problems, fmt.Errorf("%v%s: %w", at, name, problem))
		}
	}
	for _, group := range groups {
		first := group[0]
		f, err := netlist.Build(ctx, first.Description)
		if err == nil {
			_, err = first.Source.Read(f)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			fail(first.Origin, first.Fabric(), err)
			continue
		}
		tried := map[string]bool{}
		for _, c := range group {
			if c.Workload.Seed = nil; tried[c.Name()] {
				continue
			}
			tried[c.Name()] = true
			if _, err := verilator.Traffic(ctx, f, c.Workload); err != nil {
				fail(c.Origin, c.Name(), err)
			}
		}
	}
	return problems.ErrorOrNil()
}
