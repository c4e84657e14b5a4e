package netlist

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/netlist/topo"
)

// The limits on a fabric. Those on single numbers are in Description's tags.
const (
	MaxEndpoints          = topo.MaxEndpoints
	MaxTableEndpoints     = 1024
	MaxMulticastEndpoints = 256
	MaxPorts              = 256 // of one switch or bus
	MaxBarriers           = barrier.MaxBarriers
	MaxStateBits          = 1 << 30
)

// Describe makes a description of settings from files and flags, and reports
// all that is wrong with them at once. Settings that are no keys of a
// Description go to the other targets, pointers to structs with keys.
func Describe(settings []keys.Setting, others ...any) (Description, error) {
	var d Description
	err := keys.Apply(settings, append([]any{&d}, others...)...)
	return d, d.validate(keys.Latest(settings), err)
}

// validation collects the problems of a description. It clears each faulty
// key, so that the others can still be checked.
type validation struct {
	*Description
	settings []keys.Setting
	problems *multierror.Error
	faulty   map[string]bool
}

// validate checks what all kinds share. Earlier holds the problems with single values.
func (d *Description) validate(settings []keys.Setting, earlier error) error {
	v := validation{Description: d, settings: settings, faulty: map[string]bool{}}
	for _, err := range keys.Split(earlier) {
		v.add(err)
	}
	kind, err := KindNamed(d.Kind)
	if err != nil {
		v.failf("kind", "%w", err)
	} else {
		d.Kind = kind.Name
		v.checkKeys(kind)
	}
	v.checkValues()
	if v.problems != nil && !v.faulty["kind"] && !v.faulty["size"] && !v.faulty["links"] && !v.faulty["radix"] {
		v.askKind(kind)
	}
	return v.problems.ErrorOrNil()
}

func (v *validation) add(err error) {
	if problem, ok := errors.AsType[*keys.Problem](err); ok {
		v.faulty[problem.Key] = true
		keys.Clear(v.Description, problem.Key)
	}
	v.problems = multierror.Append(v.problems, err)
}

// failf adds a key's first problem, at the line that set it.
func (v *validation) failf(key, format string, args ...any) {
	setting := keys.Setting{Key: key}
	if i := slices.IndexFunc(v.settings, func(s keys.Setting) bool { return s.Key == key }); i >= 0 {
		setting = v.settings[i]
	}
	if !v.faulty[key] {
		v.add(setting.Problemf(format, args...))
	}
}

func (v *validation) checkKeys(kind Kind) {
	given := keys.Used(v.Description)
	for _, s := range v.settings {
		given = append(given, s.Key)
	}
	for _, key := range keys.Of(v.Description) {
		if slices.Contains(given, key.Name) && !kind.Takes(key.Name) {
			v.failf(key.Name, "%s means nothing for %s; remove it. It is for %s",
				key.Name, kind.Name, strings.Join(KindsTaking(key.Name), ", "))
		}
	}
	if kind.Takes("size") && !kind.Takes("links") && len(v.Size) == 0 {
		v.failf("size", "%s needs a size, as in: %s %s", kind.Name, kind.Name, kind.Example)
	}
}

func (v *validation) checkValues() {
	if v.Name != "" {
		if err := ir.CheckName(v.Name); err != nil {
			v.failf("name", "name: %w", err)
		}
	}
	if v.Keep && v.Width%8 != 0 {
		v.failf("keep", "keep needs a width of whole bytes, not %d bits; use a multiple of 8", v.Width)
	}
	if v.Layers*v.Virtual > MaxBarriers {
		v.failf("layers", "%d layers of %d virtual ones are above the limit of 4,096 barriers", v.Layers, v.Virtual)
	}
	if err := v.checkEndpoints(v.Size.Count()); err != nil {
		v.failf("size", "size %.40s: %w", v.Size, err)
	}
	if len(v.Size) > topo.MaxAxes {
		v.failf("size", "size: %d dimensions are above the limit of %d", len(v.Size), topo.MaxAxes)
	}
	for _, link := range v.Links {
		if err := v.checkEndpoints(min(max(link[0], link[1]), MaxEndpoints) + 1); err != nil {
			v.failf("links", "links: [%d, %d]: %w", link[0], link[1], err)
			break
		}
	}
}

// checkEndpoints holds a number of endpoints to the limit that applies.
func (d *Description) checkEndpoints(endpoints int) error {
	limit, with := MaxEndpoints, ""
	switch {
	case endpoints > MaxEndpoints:
	case d.Multicast:
		limit, with = MaxMulticastEndpoints, " with multicast"
	case d.Routing == Table:
		limit, with = MaxTableEndpoints, " with table routing"
	}
	if endpoints > limit {
		return fmt.Errorf("the fabric is above the limit of %s endpoints%s", keys.Grouped(limit), with)
	}
	return nil
}

// askKind adds what the kind has against the sound keys. The context is
// cancelled so that no search starts for a description that is already refused.
func (v *validation) askKind(kind Kind) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	d := v.withDefaults()
	_, err := kind.plan(ctx, &d)
	for _, err := range keys.Split(err) {
		if !errors.Is(err, context.Canceled) {
			v.add(err)
		}
	}
}
