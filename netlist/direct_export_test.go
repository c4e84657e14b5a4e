package netlist

import (
	"context"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/route"
)

// PastTheCheck rebuilds a fabric in dimension order on one VC, with no check for deadlock.
func PastTheCheck(ctx context.Context, f *Fabric) (err error) {
	n := f.Network.(*direct)
	n.description.VCs = 1
	if n.plan, err = route.NewPlan(ctx, route.DimensionOrder(n.plan.Graph).With(1)); err != nil {
		return err
	}
	f.Design, err = hdl.Elaborate(f.Description.Name, n.Cell())
	return err
}
