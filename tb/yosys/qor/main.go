// Qor measures Weft's default cells on FPGAs, and prints each figure beside
// that of the best hand-written open core. Run it with `make qor`.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb/yosys"
)

// figures are the measures of a design. Zero is one that was not taken.
type figures struct{ lut6, lut4, mhz float64 }

type row struct {
	name   string
	fabric netlist.Description
	peers  figures // each the best of any peer; docs/area.md names them
}

func router(vcs, depth int) netlist.Description {
	return netlist.Description{Kind: "mesh", Size: netlist.Size{4, 4}, Router: new(5), VCs: vcs, Depth: depth}
}

func indirect(kind string, ports int) netlist.Description {
	return netlist.Description{Kind: kind, Size: netlist.Size{ports}, Depth: 2}
}

var rows = []row{
	{"router-2x4", router(2, 4), figures{1251, 2410, 56.0}},
	{"router-1x4", router(1, 4), figures{745, 1365, 69.2}},
	{"router-1x2", router(1, 2), figures{639, 855, 78.8}},
	{"crossbar-4", indirect("crossbar", 4), figures{459, 692, 119.2}},
	{"crossbar-8", indirect("crossbar", 8), figures{1892, 2500, 84.9}},
	{"omega-16", indirect("omega", 16), figures{4718, 5806, 0}},
}

// survey is one run of the program.
type survey struct {
	columns []string
	seeds   int
	keep    string
	out     io.Writer
	version string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := app().RunContext(ctx, os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "qor:", err)
		os.Exit(1)
	}
}

func app() *cli.App {
	return &cli.App{
		Name:  "qor",
		Usage: "measure area and clock rate, beside the best peer's",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "rows", Usage: "only rows whose name holds `TEXT`, such as router-1x"},
			&cli.StringSliceFlag{Name: "columns", Value: cli.NewStringSlice("lut6", "lut4", "mhz"), Usage: "what to measure"},
			&cli.IntFlag{Name: "seeds", Value: yosys.Seeds, Usage: "placements to take the median of"},
			&cli.StringFlag{Name: "keep", Usage: "leave netlists, cell counts and critical paths in `DIR`"},
		},
		Action: func(c *cli.Context) error {
			s := survey{columns: c.StringSlice("columns"), seeds: c.Int("seeds"), keep: c.String("keep"), out: c.App.Writer}
			return s.run(c.Context, c.String("rows"))
		},
	}
}

func (s *survey) run(ctx context.Context, filter string) error {
	const layout = "%-12s%-22s%-22s%s\n"
	fmt.Fprintf(s.out, layout, "", "LUT6 (best peer)", "LUT4 (best peer)", "MHz (best peer)")
	for _, r := range rows {
		if !strings.Contains(r.name, filter) {
			continue
		}
		ours, err := s.measure(ctx, r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		fmt.Fprintf(s.out, layout, r.name,
			beside(ours.lut6, r.peers.lut6, 0), beside(ours.lut4, r.peers.lut4, 0), beside(ours.mhz, r.peers.mhz, 1))
	}
	if s.version == "" {
		return fmt.Errorf("nothing to measure: no row holds %q, or no column is lut6, lut4 or mhz", filter)
	}
	fmt.Fprintf(s.out, "Measured with %s; the peers with Yosys 0.69.\n", s.version)
	return nil
}

func beside(ours, peer float64, decimals int) string {
	if ours == 0 {
		return "-"
	}
	return fmt.Sprintf("%.*f (%.*f) %.2fx", decimals, ours, decimals, peer, ours/peer)
}

func (s *survey) measure(ctx context.Context, r row) (ours figures, err error) {
	if slices.Contains(s.columns, "lut6") {
		n, err := s.synthesize(ctx, r, yosys.Xilinx)
		if err != nil {
			return ours, err
		}
		defer n.Close()
		ours.lut6 = float64(n.Logic)
	}
	timed := slices.Contains(s.columns, "mhz") && r.peers.mhz > 0
	if !timed && !slices.Contains(s.columns, "lut4") {
		return ours, nil
	}
	n, err := s.synthesize(ctx, r, yosys.ICE40)
	if err != nil {
		return ours, err
	}
	defer n.Close()
	ours.lut4 = float64(n.Logic)
	if timed {
		timing, err := n.PlaceAndRoute(ctx, s.seeds)
		if err != nil {
			return ours, err
		}
		ours.mhz = timing.MHz
	}
	return ours, nil
}

func (s *survey) synthesize(ctx context.Context, r row, family yosys.Family) (*yosys.Netlist, error) {
	r.fabric.Target = netlist.Target(family)
	fabric, err := netlist.Build(ctx, r.fabric)
	if err != nil {
		return nil, err
	}
	keep := ""
	if s.keep != "" {
		keep = filepath.Join(s.keep, r.name, string(family))
	}
	n, err := yosys.Synthesize(ctx, fabric.Design, family, keep)
	if err == nil {
		s.version = n.Version
	}
	return n, err
}
