package throttle_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/weft-hdl/weft/docs/examples/throttle"
	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/verilator"
)

func Example_simulate() {
	cell := throttle.New(hdl.Bits(8), 2)
	s, err := sim.Of(cell)
	if err != nil {
		log.Fatal(err)
	}
	s.Set(cell.In.Valid, 1)
	s.Set(cell.Out.Ready, 1)
	for range 7 {
		fmt.Print(s.Get(cell.Out.Valid))
		if err := s.Step(); err != nil {
			log.Fatal(err)
		}
	}
	// Output: 1001001
}

func Example_emit() {
	design, err := hdl.Elaborate("throttle", throttle.New(hdl.Bits(8), 2))
	if err != nil {
		log.Fatal(err)
	}
	files, err := verilog.Emit(design, verilog.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(files.Names()) // files.Write("rtl") writes them
	size, err := area.Estimate(context.Background(), design)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(size.FlipFlops, "flip-flops")
	// Output:
	// [throttle.v throttle.f]
	// 2 flip-flops
}

func TestVerilogMatchesTheModel(t *testing.T) {
	if err := verilator.Check(t.Context(), throttle.New(hdl.Bits(8), 2), verilator.Random(1000)); err != nil {
		t.Fatal(err)
	}
}
