package tb_test

import (
	"testing"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

func TestDistributedCrossbarsUnderRoughTraffic(t *testing.T) {
	for _, c := range []struct {
		netlist.Description
		fault uint64
	}{
		{Description: netlist.Description{Radix: 2, Width: 1, Depth: 1}},
		{Description: netlist.Description{Radix: 4, Keep: true, User: 3, Depth: 3}},
		{Description: netlist.Description{Radix: 3, Levels: 2, LinkStages: 1}},
		{netlist.Description{Radix: 3, Paths: 2}, 1 << 4},       // 4 endpoints: no destination is bad
		{netlist.Description{Radix: 6, Paths: 3}, 0x3f | 1<<40}, // a switch and a link
	} {
		c.Kind = "blockdesign"
		f, err := netlist.Build(t.Context(), c.Description)
		if err != nil {
			t.Fatal(err)
		}
		model, err := sim.Compile(f.Design)
		if err != nil {
			t.Fatal(err)
		}
		device, traffic := model.New(), tb.Rough()
		if c.fault != 0 {
			device.Bus("fault").Set(0, c.fault)
		}
		traffic.Load, traffic.Cycles = 0.9, 4000
		result, err := tb.Run(t.Context(), device, f, traffic)
		if err != nil {
			t.Fatal(err)
		}
		if result.Err() != nil || result.Packets < 100 {
			t.Errorf("%s: %d packets, %v", f.Command("sim"), result.Packets, result.Err())
		}
	}
}
