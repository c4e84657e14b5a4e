package regress

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/verilator"
)

// A Case is one co-simulation.
type Case struct {
	Description netlist.Description
	Workload    tb.Workload
	Source      verilator.Source
	Origin      keys.Origin
}

func (c *Case) targets() []any { return []any{&c.Description, &c.Workload, &c.Source} }

// listDepths says how deeply lists nest in one value of each key.
var listDepths = func() map[string]int {
	depths := map[string]int{}
	for _, target := range new(Case).targets() {
		for _, key := range keys.Of(target) {
			depths[key.Name] = key.ListDepth()
		}
	}
	return depths
}()

func newCase(settings []keys.Setting, origin keys.Origin) (c Case, err error) {
	c.Origin = origin
	c.Description, err = netlist.Describe(settings, &c.Workload, &c.Source)
	return c, err
}

// Fabric returns the kind and the flags that decide what is built.
func (c *Case) Fabric() string {
	return keys.Quote(slices.Concat(c.Description.Args(), keys.Flags(&c.Source))...)
}

// Name returns the kind and all the flags.
func (c *Case) Name() string {
	return strings.TrimSpace(c.Fabric() + " " + keys.Quote(keys.Flags(&c.Workload)...))
}

// Command returns the line that repeats the case alone.
func (c *Case) Command() string { return "weft cosim " + c.Name() }

// reseed draws the case's seed from its own and that of a run, so that cases
// which differ only in their seeds go on differing.
func (c *Case) reseed(run uint64) {
	own := tb.Rough().Seed
	if c.Workload.Seed != nil {
		own = *c.Workload.Seed
	}
	c.Workload.Seed = new(rand.NewPCG(run, own).Uint64() >> 24)
}
