package verilator_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/hdltest"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/tb/tool"
	"github.com/weft-hdl/weft/verilator"
	"github.com/weft-hdl/weft/verilator/verilate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(t *testing.T, d *ir.Design, o verilator.Options) *verilator.Model {
	t.Helper()
	m, err := verilator.Build(t.Context(), d, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { m.Close() })
	return m
}

// medley holds many random circuits, so that one build serves them all.
type medley struct {
	In, Out  []hdl.Signal
	circuits []*hdltest.Cell
}

func newMedley(first, count uint64) *medley {
	m := &medley{}
	for seed := range count {
		c := hdltest.Random(first+seed, hdltest.Options{Copies: 2})
		m.circuits = append(m.circuits, c)
		m.In, m.Out = append(m.In, hdl.In(c.In)...), append(m.Out, hdl.Out(c.Out)...)
	}
	return m
}

func (m *medley) Build() {
	in, out := m.In, m.Out
	for _, c := range m.circuits {
		hdl.Drive(c.In, in[:len(c.In)])
		hdl.Drive(out[:len(c.Out)], c.Out)
		in, out = in[len(c.In):], out[len(c.Out):]
	}
}

var (
	firstSeed = flag.Uint64("first", 0, "the seed of the first random circuit")
	circuits  = flag.Uint64("circuits", 10, "random circuits to try")
)

func TestRandomCircuitsMatchVerilator(t *testing.T) {
	t.Parallel()
	cell := newMedley(*firstSeed, *circuits)
	err := verilator.Check(t.Context(), cell, func(p *verilator.Pair) error {
		random := rand.New(rand.NewPCG(1, 1))
		for cycle := range 500 {
			for _, in := range cell.In {
				p.SetBig(in, hdltest.Value(random, in.Width()))
			}
			p.SetReset(cycle%100 == 99)
			if err := p.Step(); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// The FIFO's memory starts random in one model and zero in the other, and its
// input asserts the handshake, which the random bench must therefore keep.
func TestCheckPassesAStreamCell(t *testing.T) {
	t.Parallel()
	if err := verilator.Check(t.Context(), cells.NewFIFO(hdl.Bits(70), 3, cells.LUTRAM), verilator.Random(2000)); err != nil {
		t.Fatal(err)
	}
}

// forgetful shows a register that reset leaves alone.
type forgetful struct {
	Step, Count hdl.Signal
	total       hdl.Reg[hdl.Signal]
}

func (c *forgetful) Build() {
	c.total.NextIf(c.Step, c.total.Q.Plus(1))
	hdl.Drive(c.Count, c.total.Q)
}

func TestCheckFindsAMissingReset(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	cell := &forgetful{hdl.In(hdl.Bits(1)), hdl.Out(hdl.Bits(32)), hdl.NewDataReg(hdl.Bits(32))}
	err := verilator.Check(t.Context(), cell, verilator.Random(10))
	mismatch, ok := errors.AsType[*verilator.Mismatch](err)
	if !ok || mismatch.Cycle != 2 || mismatch.Differences[0].Port != "count" {
		t.Fatalf("got %v, want a mismatch of count in the first cycle after reset", err)
	}
	path := regexp.MustCompile(`\S+\.vcd`).FindString(err.Error())
	if text, err := os.ReadFile(path); err != nil || !bytes.Contains(text, []byte(" count $end")) {
		t.Errorf("waveform %q: %v", path, err)
	}
}

// echo passes a stream's payload through, for the Verilog below to get wrong.
type echo struct {
	Fault    hdl.Signal
	InValid  hdl.Signal
	InData   hdl.Signal
	OutValid hdl.Signal
	OutData  hdl.Signal
}

func newEcho() *echo {
	bit, word := hdl.Bits(1), hdl.Bits(100)
	return &echo{hdl.In(hdl.Bits(3)), hdl.In(bit), hdl.In(word), hdl.Out(bit), hdl.Out(word)}
}

func (e *echo) Build() {
	hdl.Drive(e.OutValid, e.InValid)
	hdl.Drive(e.OutData, e.InData)
}

// The faults that the input of that name switches on.
const (
	flipsTopBit = iota + 1
	flipsValid
	finishes
	hangs
)

const faultyEcho = `
module echo(input aclk, aresetn, input [2:0] fault, input in_valid, input [99:0] in_data,
            output out_valid, output [99:0] out_data);
  assign out_data = in_data ^ {fault == 1, 99'd0};
  assign out_valid = in_valid ^ (fault == 2);
  always @(posedge aclk) begin
    $display("a cycle passes");
    if (fault == 3) $fatal(1, "the planted end");
    if (fault == 4) $system("sleep 600");
  end
endmodule
`

func source(top, text string) *verilate.Source {
	return &verilate.Source{Top: top, Files: verilog.Files{{Name: top + ".v", Data: []byte(text)}}}
}

func TestPlantedFaults(t *testing.T) {
	t.Parallel()
	cell := newEcho()
	m := build(t, must(hdl.Elaborate("echo", cell)), verilator.Options{RTL: source("echo", faultyEcho)})
	const cycles = 20_000
	run := func(ctx context.Context, fault, valid uint64, at int) (*verilator.Waveform, error) {
		return m.Run(ctx, 1, verilator.AfterReset(func(p *verilator.Pair) (err error) {
			p.Set(cell.InValid, valid)
			for p.Cycle() < cycles && err == nil {
				p.Set(cell.InData, uint64(p.Cycle()))
				if p.Set(cell.Fault, 0); p.Cycle() == at {
					p.Set(cell.Fault, fault)
				}
				err = p.Step()
			}
			return err
		}))
	}

	// The frames have 19 bytes of inputs, so 1,724 cycles make a batch.
	for _, at := range []int{2, 1723, 1724, 15_000, cycles - 1} {
		waveform, err := run(t.Context(), flipsTopBit, 1, at)
		want := fmt.Sprintf("mismatch in cycle %d: out_data is %#x in the Go model and 0x8%024x in the Verilog", at, at, at)
		if err == nil || err.Error() != want {
			t.Fatalf("got %v, want %s", err, want)
		}
		var dump strings.Builder
		if err := waveform.WriteVCD(&dump); err != nil {
			t.Fatal(err)
		}
		first := max(0, at-255)
		for _, want := range []string{fmt.Sprintf("$enddefinitions $end\n#%d\n", 10*first), fmt.Sprintf("b%0100b ", max(2, first)), fmt.Sprintf("b1%099b ", at)} {
			if !strings.Contains(dump.String(), want) {
				t.Errorf("the waveform of cycle %d lacks %q", at, want)
			}
		}
	}
	if waveform, err := run(t.Context(), flipsTopBit, 0, 100); err != nil || waveform.Cycles() != cycles {
		t.Errorf("payload that is not valid: %d cycles, %v", waveform.Cycles(), err)
	}
	for valid := range uint64(2) {
		if _, err := run(t.Context(), flipsValid, valid, 100); err == nil || !strings.Contains(err.Error(), "cycle 100: out_valid") {
			t.Errorf("a wrong valid: %v", err)
		}
	}
	for _, at := range []int{5000, cycles - 1} {
		_, err := run(t.Context(), finishes, 1, at)
		if _, ok := errors.AsType[*tool.FailedError](err); !ok || !strings.Contains(err.Error(), "the planted end") {
			t.Errorf("$fatal in cycle %d: %v", at, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := run(ctx, hangs, 1, 100); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a model that hangs: %v", err)
	}
	if _, err := m.Run(t.Context(), 1, (*verilator.Pair).Step); err == nil || !strings.Contains(err.Error(), "no cycle was compared") {
		t.Errorf("a bench with no reset: %v", err)
	}
}

func TestOtherPortsAreNamed(t *testing.T) {
	t.Parallel()
	text := "module echo(input aclk, aresetn, input [2:0] fault, output in_valid, input [63:0] in_data, output out_valid, spare); endmodule"
	_, err := verilator.Build(t.Context(), must(hdl.Elaborate("echo", newEcho())), verilator.Options{RTL: source("echo", text)})
	for _, want := range []string{
		"in_valid is output [0:0], not input [0:0]", "in_data is input [63:0], not input [99:0]",
		"out_data is missing", "spare is not in the design",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLintRefusesAWarning(t *testing.T) {
	t.Parallel()
	o := verilator.Options{RTL: source("echo", "module echo(input aclk); endmodule\n"), Lint: true}
	if _, err := verilator.Build(t.Context(), must(hdl.Elaborate("echo", newEcho())), o); err == nil || !strings.Contains(err.Error(), "UNUSED") {
		t.Errorf("got %v", err)
	}
}

func TestWithoutVerilatorSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := verilator.Check(t.Context(), newEcho(), verilator.Random(1)); err == nil || !strings.Contains(err.Error(), "apt-get install verilator") {
		t.Errorf("got %v", err)
	}
}
