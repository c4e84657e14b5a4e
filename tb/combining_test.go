package tb_test

import (
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/tb"
)

func TestCombinedRepliesHaveASerialOrder(t *testing.T) {
	for _, shape := range []string{
		"2 width=1 words=2", "8", "8 inverse depth=1 outstanding=3", "16 memory words=4 width=3", "4 width=70 outstanding=1", "8 separate",
	} {
		f, traffic := indirect(t, "omega "+shape+" combine"), tb.Rough()
		traffic.Cycles, traffic.Load = 1000, 0.9
		for _, traffic.Pattern = range []string{"uniform", "hotspot:1"} {
			soundRun(t, f, traffic)
		}
		checkRegistered(t, f.Design.Top())
		for i, wire := range f.Drawing().Wires {
			if wire.Activity(f.Design)[0].Node < 0 {
				t.Fatalf("%s: wire %d shows no signal", shape, i)
			}
		}
	}
}

func TestCombiningRelievesAHotSpot(t *testing.T) {
	traffic := fullLoad("hotspot:5", 1)
	traffic.Cycles, traffic.Warmup = 500, 200
	with, without := soundRun(t, indirect(t, "omega 64 combine"), traffic), soundRun(t, indirect(t, "omega 64 combine separate"), traffic)
	if without.Accepted != 1.0/64 || with.Accepted < 8*without.Accepted {
		t.Errorf("%.3f operations per processor and cycle with combining, %.3f without", with.Accepted, without.Accepted)
	}
	for _, fact := range with.Facts {
		if fact.Key == "most_outstanding" && fact.Value.(int) < 4 {
			t.Errorf("only %d requests are outstanding", fact.Value)
		}
	}
}

// meddling changes a bus of processor 0 around the clock edges of a while.
type meddling struct {
	*sim.Sim
	before, after func(*sim.Sim)
}

func (m meddling) Step() error {
	active := m.Cycle() > 100 && m.Cycle() < 110
	if active && m.before != nil {
		m.before(m.Sim)
	}
	err := m.Sim.Step()
	if active && m.after != nil {
		m.after(m.Sim)
	}
	return err
}

func TestTheCombiningBenchSeesFaults(t *testing.T) {
	set := func(bus string, value uint64) func(*sim.Sim) { return func(s *sim.Sim) { s.Bus(bus).Set(0, value) } }
	for want, fault := range map[string]meddling{
		"which no request had left there": {after: set("p%d_rsp_data", 12345)},
		"no serial order":                 {before: set("p%d_req_op", 0)},
		"deadlock":                        {after: set("p%d_rsp_valid", 0)},
	} {
		f := indirect(t, "omega 4 combine")
		fault.Sim = modelOf(t, f)
		traffic := fullLoad("hotspot:0", 1)
		traffic.Cycles, traffic.Warmup = 200, 0
		if r, err := tb.Run(t.Context(), fault, f, traffic); err != nil || r.Err() == nil || !strings.Contains(r.Err().Error(), want) {
			t.Errorf("got %v and %v, want a problem with %q", err, r, want)
		}
	}
}
