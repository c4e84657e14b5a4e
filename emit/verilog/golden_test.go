package verilog_test

import (
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/tb/tool"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// pipe has a little of all that the emitter treats in a way of its own.
type pipe struct {
	Valid  hdl.Signal `hdl:"s_tvalid"`
	Data   hdl.Signal `hdl:"s_tdata"`
	Mode   hdl.Signal
	Result hdl.Signal
	Busy   hdl.Signal

	lane           []*counter
	watch          *watcher
	idle           *counter // nothing reads it
	total, wasBusy hdl.Reg[hdl.Signal]
	history        hdl.Mem[hdl.Signal]
	knownMode      hdl.Assertion
}

func newPipe() *pipe {
	return &pipe{
		Valid: hdl.In(hdl.Bits(1)), Data: hdl.In(hdl.Bits(12)), Mode: hdl.In(hdl.Bits(2)),
		Result: hdl.Out(hdl.Bits(8)), Busy: hdl.Out(hdl.Bits(1)),
		lane: hdl.Replicate(newCounter(2), 2), idle: newCounter(3), watch: &watcher{Seen: hdl.In(hdl.Bits(1))},
		total: hdl.NewReg(hdl.Bits(8)), wasBusy: hdl.NewReg(hdl.Bits(1)), history: hdl.NewMem(hdl.Bits(8), 2),
	}
}

func (p *pipe) Build() {
	low := p.Data.Slice(0, 8)
	push := p.Valid.And(p.Mode.Is(3).Not()).Named("push")
	hdl.Drive(p.lane[0].Step, push)
	hdl.Drive(p.lane[1].Step, p.lane[0].Wraps)
	hdl.Drive(p.idle.Step, push)

	sum, first := p.total.Q.Add(low), p.lane[0].Count.Is(0)
	p.total.NextIf(push, hdl.Mux(first, low, sum))
	p.history.Write(hdl.Bool(true), p.Data.Bit(8), sum)
	old := hdl.When(p.lane[1].Count.Any(), p.history.Read(hdl.Bool(false)).Xor(p.history.Read(hdl.Bool(true))))
	hdl.Drive(p.Result, hdl.Mux(p.Mode.Is(0), p.total.Q.Shr(p.lane[1].Count),
		hdl.Mux(p.Mode.Is(1).And(first), old.Neg(), hdl.Mux(p.Data.Slice(0, 5).Index(low.Slice(0, 3)), low.Not(), low))))
	hdl.Drive(p.Busy, first.Not())

	p.wasBusy.Next(first.Not())
	hdl.Drive(p.watch.Seen, p.wasBusy.Q.Or(p.lane[0].Count.Below(2)))
	p.knownMode = hdl.Assume(p.Valid.Implies(p.Mode.Below(3)))
}

type counter struct {
	Step, Count, Wraps hdl.Signal
	value              hdl.Reg[hdl.Signal]
}

func newCounter(width int) *counter {
	return &counter{hdl.In(hdl.Bits(1)), hdl.Out(hdl.Bits(width)), hdl.Out(hdl.Bits(1)), hdl.NewReg(hdl.Bits(width))}
}

func (c *counter) Build() {
	c.value.NextIf(c.Step, c.value.Q.Plus(1))
	hdl.Drive(c.Count, c.value.Q)
	hdl.Drive(c.Wraps, c.Step.And(c.value.Q.All()))
}

// watcher is nothing but a duty of its surroundings.
type watcher struct {
	Seen  hdl.Signal
	holds hdl.Assertion
}

func (w *watcher) Build() { w.holds = hdl.Assume(w.Seen) }

func TestGolden(t *testing.T) {
	options := verilog.Options{Command: "weft gen pipe", Notes: []string{"Results may be late."}, Target: verilog.Xilinx}
	w := write(t, elaborate(t, "pipe", newPipe()), options)
	var archive txtar.Archive
	for _, f := range w.Files {
		archive.Files = append(archive.Files, txtar.File(f))
	}
	const path = "testdata/pipe.txtar"
	if *update {
		if err := os.WriteFile(path, txtar.Format(&archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(txtar.Format(&archive))); diff != "" {
		t.Errorf("-want +got, which -update accepts:\n%s", diff)
	}
	w.lint(t)
	w.quietly(t, tool.Verilator, "--lint-only", "-Wall", "-DFORMAL", "--assert", "-f", w.list())
	w.readInYosys(t, "-formal")
}
