package yosys

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/tb/tool"
)

// abc is the logic engine that comes with Yosys.
var abc = tool.Program{Name: "yosys-abc", Install: tool.Yosys.Install}

// resetCycles is how long reset lasts in a proof. Before it, every bit of state may be anything.
const resetCycles = 2

// lateFrames is the number of frames in which no failure can show: a clocked assertion is seen a cycle late.
const lateFrames = resetCycles + 1

// Outcome is how a proof ended.
type Outcome string

// The outcomes.
const (
	Proved    Outcome = "induction" // the assertions hold for ever
	Bounded   Outcome = "bounded"   // they hold for Cycles cycles after reset
	Failed    Outcome = "failed"    // some do not hold in cycle Cycles after reset, counting from 1
	Undecided Outcome = "undecided" // the time ran out
)

// Verdict is what became of a design's assertions.
type Verdict struct {
	Outcome  Outcome  `json:"outcome"`
	Cycles   int      `json:"cycles,omitempty"`
	Broken   []string `json:"broken,omitempty"` // the assertions that fail, each after the path of its instance
	Waveform []byte   `json:"-"`                // the failure, as a VCD file
}

// Effort bounds the work on a proof.
type Effort struct {
	Induction time.Duration // for finding an inductive invariant; 0 does not try
	Cycles    int           // the depth of the bounded search; 0 does not search
	Search    time.Duration // after which that search settles for less depth; 0 never does
}

// readModel makes the assumptions part of the assertions, as the engines know only those.
const readModel = "read_aiger model.aig; fold; strash; "

var (
	abcProved  = regexp.MustCompile(`Verification of invariant .* was successful|Explored all reachable states`)
	abcFailed  = regexp.MustCompile(`was asserted in frame (\d+)`)
	abcBounded = regexp.MustCompile(`No output asserted in (\d+) frames`)
	simFailed  = regexp.MustCompile(`Assert(?:ion)? \S*?\$proof\.dut\.(\S+) .*failed`)

	errNoVerdict     = errors.New("no verdict")
	errOutOfPatience = errors.New("out of patience")
)

// Prove checks the assertions in a design's Verilog, for all inputs that meet
// the top module's assumptions and from any state before reset. It looks for an
// inductive invariant; failing that in time, it searches to a bounded depth.
func Prove(ctx context.Context, design *ir.Design, effort Effort) (*Verdict, error) {
	w, err := newWorkspace(design, verilog.Generic, "")
	if err != nil {
		return nil, err
	}
	defer w.close()
	if err := w.model(ctx, design.Top()); err != nil {
		return nil, err
	}
	verdict := &Verdict{Outcome: Undecided}
	if effort.Induction > 0 {
		verdict, err = w.induce(ctx, effort.Induction)
	}
	if err == nil && verdict.Outcome == Undecided && effort.Cycles > 0 {
		return w.search(ctx, effort.Cycles, effort.Search)
	}
	return verdict, err
}

// induce looks for an inductive invariant. Generalising harder (-nc) and by the
// circuit's structure (-y) finds those of whole fabrics several times sooner. With
// these options ABC aborts when its own time limit passes, so it gets none.
func (w *workspace) induce(ctx context.Context, patience time.Duration) (*Verdict, error) {
	limited, cancel := context.WithTimeoutCause(ctx, patience, errOutOfPatience)
	defer cancel()
	log, err := w.solve(limited, "pdr -ncy")
	if errors.Is(err, errOutOfPatience) {
		return &Verdict{Outcome: Undecided}, nil
	}
	if err != nil {
		return nil, err
	}
	return w.verdict(ctx, log)
}

// search looks for a failure in the first cycles.
func (w *workspace) search(ctx context.Context, cycles int, patience time.Duration) (*Verdict, error) {
	log, err := w.solve(ctx, fmt.Sprintf("bmc3 -g -F %d -T %.0f", cycles+lateFrames, math.Ceil(patience.Seconds())))
	if err != nil {
		return nil, err
	}
	return w.verdict(ctx, log)
}

// solve simplifies only the logic, as the engines refuse a model that is left with no state at all.
func (w *workspace) solve(ctx context.Context, engine string) (log string, err error) {
	return w.run(ctx, abc, "-c", readModel+"dc2; "+engine)
}

// verdict reads an engine's log.
func (w *workspace) verdict(ctx context.Context, log string) (*Verdict, error) {
	switch frames := number(abcBounded, log); {
	case number(abcFailed, log) >= 0:
		return w.explain(ctx, number(abcFailed, log))
	case abcProved.MatchString(log):
		return &Verdict{Outcome: Proved}, nil
	case frames > lateFrames:
		return &Verdict{Outcome: Bounded, Cycles: frames - lateFrames}, nil
	case strings.Contains(log, "timeout"):
		return &Verdict{Outcome: Undecided}, nil
	}
	return nil, &tool.FailedError{Program: abc, Output: log, Err: errNoVerdict}
}

// number returns what a pattern's group matches in a log, or -1.
func number(pattern *regexp.Regexp, log string) int {
	if match := pattern.FindStringSubmatch(log); match != nil {
		if n, err := strconv.Atoi(match[1]); err == nil {
			return n
		}
	}
	return -1
}

// model writes the design as an and-inverter graph. What Verilog leaves
// undefined becomes a free input, and so does the state before reset.
func (w *workspace) model(ctx context.Context, top *ir.Module) error {
	if err := w.write("reset.v", underReset(top)); err != nil {
		return err
	}
	return w.yosys(ctx, "model",
		"read_verilog -formal reset.v "+w.sources, "hierarchy -check -top "+w.top+"$proof", "proc -norom", "flatten",
		"delete t:$scopeinfo", "async2sync", "opt_clean", "memory_collect", "memory_map", "opt -keepdc -fast -noff",
		"techmap", "opt -keepdc -fast -noff", "setundef -undriven -anyseq", "dffunmap", "aigmap", "opt_clean",
		"write_rtlil model.il", "write_aiger -I -B -zinit -vmap model.aim model.aig")
}

// explain finds the shortest failure, given the frame of some failure, and runs
// it through the model for its waveform and the names of what it breaks.
func (w *workspace) explain(ctx context.Context, frame int) (*Verdict, error) {
	log, err := w.run(ctx, abc, "-c", fmt.Sprintf("%sbmc3 -F %d; write_cex -a failure.aiw", readModel, frame+1))
	if err != nil {
		return nil, err
	}
	if frame = number(abcFailed, log); frame < 0 {
		return nil, &tool.FailedError{Program: abc, Output: log, Err: errNoVerdict}
	}
	log, err = w.run(ctx, tool.Yosys, "-p",
		"read_rtlil model.il; sim -clock "+ir.Clock+" -r failure.aiw -map model.aim -vcd failure.vcd")
	if err != nil {
		return nil, err
	}
	v := &Verdict{Outcome: Failed, Cycles: frame + 1 - lateFrames}
	for _, match := range simFailed.FindAllStringSubmatch(log, -1) {
		v.Broken = append(v.Broken, match[1])
	}
	slices.Sort(v.Broken)
	v.Broken = slices.Compact(v.Broken)
	v.Waveform, err = os.ReadFile(w.path("failure.vcd"))
	return v, err
}

// underReset returns a wrapper that starts with a reset and leaves every other input free.
func underReset(top *ir.Module) string {
	var ports, connections strings.Builder
	for _, p := range top.Ports {
		if p.Dir == ir.In {
			fmt.Fprintf(&ports, ", input [%d:0] %s", p.Width-1, p.Name)
			fmt.Fprintf(&connections, ", .%s(%[1]s)", p.Name)
		}
	}
	return fmt.Sprintf(`module %[1]s$proof (input %[2]s%[4]s);
  reg [%[6]d:0] since$start = 0;
  always @(posedge %[2]s) since$start <= {since$start, 1'b1};
  %[1]s dut (.%[2]s(%[2]s), .%[3]s(&since$start)%[5]s);
endmodule
`, top.Name, ir.Clock, ir.Reset, &ports, &connections, resetCycles-1)
}
