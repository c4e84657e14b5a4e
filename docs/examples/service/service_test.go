package service_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/weft-hdl/weft/docs/examples/service"
	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/verilator"
)

var bit = map[bool]uint64{true: 1}

func TestAClientGetsRunningSums(t *testing.T) {
	system, err := service.New(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	err = verilator.Check(t.Context(), system, func(p *verilator.Pair) error {
		out, in := system.S[1], system.M[1]
		p.Set(out.Dest, service.Address)
		p.Set(in.Ready, 1)
		terms, sums := []uint64{5, 7, 30}, []uint64{}
		for range 40 {
			p.Set(out.Valid, bit[len(terms) > 0])
			if len(terms) > 0 {
				p.Set(out.Payload.Data, terms[0])
				p.Set(out.Last, bit[len(terms) == 1])
				terms = terms[p.Get(out.Ready):]
			}
			if p.Get(in.Valid) == 1 {
				sums = append(sums, p.Get(in.Payload.Data))
			}
			if err := p.Step(); err != nil {
				return err
			}
		}
		if want := []uint64{5, 12, 42}; !slices.Equal(sums, want) {
			return fmt.Errorf("got %v, want %v", sums, want)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheWholeSystemIsWrittenOut(t *testing.T) {
	system, err := service.New(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	design, err := hdl.Elaborate("system", system)
	if err != nil {
		t.Fatal(err)
	}
	files, err := verilog.Emit(design, verilog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := files.Write(t.TempDir()); err != nil || !slices.Contains(files.Names(), "system_adder.v") {
		t.Errorf("wrote %v: %v", files.Names(), err)
	}
}
