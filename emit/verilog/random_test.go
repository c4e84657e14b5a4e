package verilog_test

import (
	"bytes"
	"flag"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/hdltest"
	"github.com/weft-hdl/weft/hdl/ir"
)

var seeds = flag.Uint64("seeds", 10, "the number of random circuits to put through the tools")

func random(t *testing.T, seed uint64) *ir.Design {
	return elaborate(t, "random", hdltest.Random(seed, hdltest.Options{}))
}

func TestRandomCircuitsAreCleanAndMatchTheReference(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { write(t, random(t, seed), verilog.Options{}).check(t, seed) })
	}
}

func TestTheComparisonFindsAWrongOperator(t *testing.T) {
	w := write(t, elaborate(t, "pipe", newPipe()), verilog.Options{})
	for i := range w.Files {
		w.Files[i].Data = bytes.ReplaceAll(w.Files[i].Data, []byte(" + "), []byte(" - "))
	}
	if err := w.Write(w.dir); err != nil {
		t.Fatal(err)
	}
	if len(w.differences(t, 1)) == 0 {
		t.Error("no difference was found")
	}
}

func TestOutputIsDeterministic(t *testing.T) {
	for seed := range uint64(30) {
		first, second := emit(t, random(t, seed), verilog.Options{}), emit(t, random(t, seed), verilog.Options{})
		if !cmp.Equal(first, second, cmp.Comparer(bytes.Equal)) {
			t.Fatalf("seed %d gave two outputs", seed)
		}
	}
}
