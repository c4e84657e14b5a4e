package netlist

import (
	"context"
	"fmt"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
)

// Fabric is a checked description with its network.
type Fabric struct {
	Description Description // with every default filled in
	Network
	Design *ir.Design // nil if the fabric came from Plan
}

// Plan checks a description, routing and deadlock included, and makes no hardware.
func Plan(ctx context.Context, d Description) (*Fabric, error) {
	for _, kind := range Kinds() {
		if kind.Name != d.Kind {
			continue
		}
		if d.Name == "" {
			d.Name = "weft_" + d.Kind
		}
		if d.Width == 0 {
			d.Width = 32
		}
		if d.Target == "" {
			d.Target = Generic
		}
		network, err := kind.plan(ctx, &d)
		if err != nil {
			return nil, err
		}
		return &Fabric{Description: d, Network: network}, nil
	}
	return nil, fmt.Errorf("unknown kind %q", d.Kind)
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
	return f, nil
}
