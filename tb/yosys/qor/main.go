// Qor measures Weft's default cells on FPGAs, and prints each figure beside
// that of the best hand-written open core. Run it with `make qor`. Its command
// `estimates` measures how far package area is from Yosys.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb/yosys"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := app().RunContext(ctx, os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "qor:", err)
		os.Exit(1)
	}
}

func app() *cli.App {
	flags := func(columns ...string) []cli.Flag {
		return []cli.Flag{
			&cli.StringFlag{Name: "rows", Usage: "only rows whose name holds `TEXT`"},
			&cli.StringSliceFlag{Name: "columns", Value: cli.NewStringSlice(columns...), Usage: "what to measure"},
			&cli.StringFlag{Name: "keep", Usage: "leave netlists, cell counts and critical paths in `DIR`"},
		}
	}
	action := func(table func(*survey) error) cli.ActionFunc {
		return func(c *cli.Context) error {
			s := &survey{Context: c}
			if err := table(s); err != nil {
				return err
			}
			if s.version == "" {
				return fmt.Errorf("nothing to measure: no row holds %q, or there is no such column", c.String("rows"))
			}
			s.printf("Measured with %s.\n", s.version)
			return nil
		}
	}
	return &cli.App{
		Name:   "qor",
		Usage:  "measure area and clock rate, beside the best peer's",
		Flags:  append(flags("lut6", "lut4", "mhz"), &cli.IntFlag{Name: "seeds", Value: yosys.Seeds, Usage: "placements to take the median of"}),
		Action: action((*survey).peers),
		Commands: []*cli.Command{{
			Name:   "estimates",
			Usage:  "measure the errors of weft area",
			Flags:  flags("gates", "lut4", "lut6"),
			Action: action((*survey).estimates),
		}},
	}
}

// survey is one run of the program.
type survey struct {
	*cli.Context
	version string // of Yosys
}

func (s *survey) printf(format string, args ...any) { fmt.Fprintf(s.App.Writer, format, args...) }

func (s *survey) wantsRow(name string) bool { return strings.Contains(name, s.String("rows")) }

func (s *survey) wants(column string) bool { return slices.Contains(s.StringSlice("columns"), column) }

func build(ctx context.Context, words string) (*netlist.Fabric, error) {
	d, err := netlist.FromWords(words)
	if err != nil {
		return nil, err
	}
	return netlist.Build(ctx, d)
}

// synthesize builds a fabric for a family, and maps it to that.
func (s *survey) synthesize(row, words string, family yosys.Family) (*netlist.Fabric, *yosys.Netlist, error) {
	if family != yosys.Gates {
		words += " --target " + string(family)
	}
	f, err := build(s.Context.Context, words)
	if err != nil {
		return nil, nil, err
	}
	keep := s.String("keep")
	if keep != "" {
		keep = filepath.Join(keep, row, string(family))
	}
	n, err := yosys.Synthesize(s.Context.Context, f.Design, family, keep)
	if err == nil {
		s.version = n.Version
	}
	return f, n, err
}
