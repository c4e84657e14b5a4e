package tb_test

import (
	"fmt"
	"testing"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

// BenchmarkMesh gives the time of one cycle, traffic and scoreboard included.
func BenchmarkMesh(b *testing.B) {
	for _, side := range []int{8, 16, 32} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			f, err := netlist.Build(b.Context(), netlist.Description{Kind: "mesh", Size: netlist.Size{side, side}})
			if err != nil {
				b.Fatal(err)
			}
			model, err := sim.Compile(f.Design)
			if err != nil {
				b.Fatal(err)
			}
			traffic := tb.Clean()
			traffic.Load, traffic.Cycles, traffic.Warmup = 2.04/float64(side), b.N, 0
			b.ResetTimer()
			if result, err := tb.Run(b.Context(), model.New(), f, traffic); err != nil || result.Errors > 0 {
				b.Fatal(err, result)
			}
		})
	}
}
