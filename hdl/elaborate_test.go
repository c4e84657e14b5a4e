package hdl_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
)

type flit struct{ NextVC, Keep sig }

type common struct{ VCMask sig }

type naming struct {
	common
	In     []hdl.Stream[flit]
	Grid   [1][]sig
	Tagged sig `hdl:"axis_tid"`
}

func (n *naming) Build() { hdl.Drive(n.In[0].Ready, hdl.Bool(true)) }

func TestPortsTakeTheirFieldsNames(t *testing.T) {
	one := hdl.Bits(1)
	design, err := hdl.Elaborate("top", &naming{
		common{hdl.In(one)}, []hdl.Stream[flit]{hdl.StreamIn(flit{NextVC: one})}, hdl.In([1][]sig{{one, one}}), hdl.In(one),
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, p := range design.Top().Ports {
		got = append(got, p.Name+" "+p.Array)
	}
	want := []string{
		"vc_mask vc_mask", "in0_valid in%d_valid", "in0_ready in%d_ready", "in0_data_next_vc in%d_data_next_vc",
		"grid0_0 grid%d_0", "grid0_1 grid%d_1", "axis_tid axis_tid",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEqualCellsShareAModule(t *testing.T) {
	design, err := hdl.Elaborate("chain", newWorkshop(func(w *workshop) {
		narrow := &inverter{In: hdl.In(hdl.Bits(1)), Out: hdl.Out(hdl.Bits(1))}
		w.row = append(hdl.Replicate(newInverter(), 3), newInverter(), narrow)
		value := w.Req
		for _, c := range w.row {
			hdl.Drive(c.In, value.Resize(c.In.Width()))
			value = c.Out
		}
		hdl.Drive(w.Out, value.Repeat(4))
	}))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int{}
	for m, count := range design.InstanceCounts() {
		got[m.Name] = count
	}
	if diff := cmp.Diff(map[string]int{"chain": 1, "chain_inverter": 4, "chain_inverter_2": 1}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCheckFindsBrokenModules(t *testing.T) {
	for name, damage := range map[string]func(m *ir.Module){
		"width":  func(m *ir.Module) { m.Nodes[1].Width = 3 },
		"order":  func(m *ir.Module) { m.Nodes[1].Args[0] = 1 },
		"driver": func(m *ir.Module) { m.Ports[1].Node = ir.None },
	} {
		design, err := hdl.Elaborate("top", newInverter())
		if err != nil || design.Top().Check() != nil {
			t.Fatal("the sound module is refused")
		}
		if damage(design.Top()); design.Top().Check() == nil {
			t.Errorf("a wrong %s passes", name)
		}
	}
}

// Counter counts the cycles in which Step is set.
type Counter struct {
	Step, Count hdl.Signal
	total       hdl.Reg[hdl.Signal]
}

func (c *Counter) Build() {
	c.total.NextIf(c.Step, c.total.Q.Plus(1))
	hdl.Drive(c.Count, c.total.Q)
}

func Example() {
	c := &Counter{Step: hdl.In(hdl.Bits(1)), Count: hdl.Out(hdl.Bits(2)), total: hdl.NewReg(hdl.Bits(2))}
	s, err := sim.Of(c)
	if err != nil {
		panic(err)
	}
	s.Set(c.Step, 1)
	for range 6 {
		fmt.Print(s.Get(c.Count))
		if err := s.Step(); err != nil {
			panic(err)
		}
	}
	// Output: 012301
}
