// Bench measures `weft sim`, traffic and scoreboard included, against Verilator
// at its best and, if BOOKSIM names a binary, against BookSim2.
//
//	bench [flags] MATRIX.yaml
//
// The cases are listed as for `weft regress`. Every figure is in cycles per CPU
// second, start-up left out, and is the best of some rounds in which the
// contenders take turns.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/tb/tool"
	"github.com/weft-hdl/weft/verilator"
	"github.com/weft-hdl/weft/verilator/regress"
	"github.com/weft-hdl/weft/verilator/verilate"
)

var (
	filter   = flag.String("run", "", "measure only the cases whose flags match this `regexp`")
	against  = flag.String("against", "verilator,booksim", "the `contenders` besides weft sim: any of verilator, booksim, cosim and cosim-wall, which is timed by the clock")
	weftPath = flag.String("weft", "./weft", "the `binary` to measure")
	duration = flag.Duration("time", time.Second, "the CPU time of each run")
	rounds   = flag.Int("rounds", 3, "runs of each contender")
	options  = flag.String("verilator", "", "Verilator's `options` (default: the fastest known for each design)")
	optimize = flag.String("cxx", "-O3 -march=native", "the C++ compiler's `options`")
)

// A subject is a case with its fabric and traffic.
type subject struct {
	regress.Case
	fabric  *netlist.Fabric
	traffic tb.Traffic
	dir     string // for the contenders' files
}

// A contender readies a simulator for a subject, or returns nil if it has no model of it.
type contender func(context.Context, *subject) (*simulator, error)

var contenders = map[string]contender{
	"sim": weft("sim"), "verilator": verilated, "booksim": bookSim, "cosim": cosim(false), "cosim-wall": cosim(true),
}

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	if flag.NArg() != 1 {
		return errors.New("name one file of cases, after the flags")
	}
	matrix, err := regress.Read(flag.Arg(0))
	if err != nil {
		return err
	}
	wanted, err := regexp.Compile(*filter)
	if err != nil {
		return err
	}
	names := strings.FieldsFunc("sim,"+*against, func(r rune) bool { return r == ',' })
	for _, name := range names {
		if contenders[name] == nil {
			return fmt.Errorf("unknown contender %q; there are verilator, booksim, cosim and cosim-wall", name)
		}
	}
	version, err := verilate.Version(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%scompiled with %s\nCycles per CPU second, and how many times as fast weft sim is:\n\n", version, *optimize)
	printRow("", names)
	for _, c := range matrix.Cases {
		if !wanted.MatchString(c.Name()) {
			continue
		}
		rates, err := measure(ctx, c, names)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name(), err)
		}
		cells := []string{keys.Grouped(int(rates[0]))}
		for _, rate := range rates[1:] {
			if cells = append(cells, "-"); rate > 0 {
				cells[len(cells)-1] = fmt.Sprintf("%s %6.1fx", keys.Grouped(int(rate)), rates[0]/rate)
			}
		}
		printRow(c.Name(), cells)
	}
	return nil
}

func printRow(name string, cells []string) {
	for _, cell := range cells {
		fmt.Printf("%18s", cell)
	}
	fmt.Printf("   %s\n", name)
}

// measure returns the rate of each contender, or 0 for one that sits the case out.
func measure(ctx context.Context, c regress.Case, names []string) (rates []float64, err error) {
	s := &subject{Case: c}
	if s.fabric, err = netlist.Build(ctx, c.Description); err != nil {
		return nil, err
	}
	if s.traffic, err = c.Workload.Over(tb.Clean(), s.fabric); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "weft-bench-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(s.dir)
	simulators := make([]*simulator, len(names))
	for i, name := range names {
		if simulators[i], err = contenders[name](ctx, s); err != nil {
			return nil, err
		}
		if simulators[i] != nil && simulators[i].build != nil {
			defer simulators[i].build.Close()
		}
	}
	rates = make([]float64, len(names))
	for range *rounds {
		for i, sim := range simulators {
			if sim == nil {
				continue
			}
			rate, err := sim.rate(ctx)
			if err != nil {
				return nil, err
			}
			rates[i] = max(rates[i], rate)
		}
	}
	return rates, nil
}

// plain reports whether the subject is uniform packets of one length and nothing
// else, which is the traffic that the peers generate for themselves.
func (s *subject) plain() bool {
	ports, w := s.fabric.Ports(), s.Workload
	w.Load, w.Packet, w.Seed = nil, tb.Lengths{}, nil
	return ports.Protocol == netlist.Packets && ports.Medium == nil && !s.Description.Multicast && s.Description.Forwards == nil &&
		w == tb.Workload{} && s.traffic.MinFlits == s.traffic.MaxFlits
}

// weft runs a verb of the command itself.
func weft(verb string) contender {
	return func(_ context.Context, s *subject) (*simulator, error) {
		return &simulator{program: tool.Program{Name: *weftPath}, least: 100, args: func(cycles int) []string {
			w := s.Workload
			w.Cycles = cycles
			return append(append([]string{verb}, s.Description.Args()...), keys.Flags(&w)...)
		}}, nil
	}
}

// cosim runs long enough to get the optimised build. Its CPU time is that of both its processes.
func cosim(wall bool) contender {
	return func(ctx context.Context, s *subject) (*simulator, error) {
		sim, err := weft("cosim")(ctx, s)
		if err != nil {
			return nil, err
		}
		sim.least, sim.wall = verilator.ShortRun+1, wall
		_, err = sim.time(ctx, sim.least)
		return sim, err
	}
}
