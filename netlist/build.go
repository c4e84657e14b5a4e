package netlist

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/keys"
)

// Fabric is a checked description with its network.
type Fabric struct {
	Description Description // with every default filled in
	Given       Description // as it was asked for
	Network
	Design *ir.Design // nil if the fabric came from Plan
}

// Plan checks a description, routing and deadlock included, and makes no hardware.
func Plan(ctx context.Context, d Description) (*Fabric, error) {
	if err := d.validate(nil, keys.Check(&d)); err != nil {
		return nil, err
	}
	kind, err := KindNamed(d.Kind)
	if err != nil {
		return nil, err
	}
	f := &Fabric{Description: d.withDefaults(), Given: d}
	if f.Network, err = kind.plan(ctx, &f.Description); err != nil {
		return nil, err
	}
	if err := f.Description.checkEndpoints(f.Ports().Endpoints); err != nil {
		return nil, err
	}
	return f, nil
}

// Build plans a fabric and elaborates its hardware.
func Build(ctx context.Context, d Description) (*Fabric, error) {
	f, err := Plan(ctx, d)
	if err != nil {
		return nil, err
	}
	if f.Design, err = hdl.Elaborate(f.Description.Name, f.Cell()); err != nil {
		return nil, err
	}
	if bits := f.Design.StateBits(); bits > MaxStateBits {
		return nil, fmt.Errorf("the fabric holds %s bits of state, above the limit of 2^30; lower its size, width, vcs or depth",
			keys.Grouped(bits))
	}
	return f, nil
}

// withDefaults fills in the defaults that all kinds share.
func (d *Description) withDefaults() Description {
	full := *d
	full.Name = cmp.Or(d.Name, "weft_"+d.Kind)
	full.Width = cmp.Or(d.Width, 32)
	full.Target = cmp.Or(d.Target, Generic)
	return full
}

// Args returns the arguments that ask for d on the command line: its kind, then its flags.
func (d Description) Args() []string {
	kind := d.Kind
	d.Kind = ""
	return append([]string{kind}, keys.Flags(&d)...)
}

// Command returns the line that runs a verb on d, quoted for a POSIX shell. It
// is the same whether d came from flags, a file or Go.
func (d Description) Command(verb string, more ...string) string {
	return keys.Quote(slices.Concat([]string{"weft", verb}, d.Args(), more)...)
}

// Command returns the line that runs a verb on the fabric as it was asked for.
func (f *Fabric) Command(verb string, more ...string) string { return f.Given.Command(verb, more...) }
