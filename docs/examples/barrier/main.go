// Barrier measures a hardware barrier against barriers made of messages, on one
// mesh that has both.
//
// All nodes arrive in the same cycle, and the time runs until the last is
// released. The messages have every advantage: one flit each, an idle mesh, and
// software that takes no time.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"text/tabwriter"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

func main() {
	if err := compare(os.Stdout, 4, 8, 16); err != nil {
		log.Fatal(err)
	}
}

func compare(out io.Writer, sides ...int) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "mesh\tmedium\ttree\tdissemination\tcounter\t")
	for _, side := range sides {
		d := netlist.Description{Kind: "mesh", Size: netlist.Size{side, side}, Barrier: true, Layers: 4, Virtual: 4}
		fabric, err := netlist.Build(context.Background(), d)
		if err != nil {
			return err
		}
		model, err := sim.Compile(fabric.Design)
		if err != nil {
			return err
		}
		config := fabric.Ports().Medium.Config
		cycles, err := inHardware(model.New(), config)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%v\t%d\t", d.Size, cycles)
		for _, algorithm := range []func(barrier.Config) []script{tree, dissemination, counter} {
			if cycles, err = inMessages(model.New(), algorithm(config)); err != nil {
				return err
			}
			fmt.Fprintf(table, "%d\t", cycles)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

// inHardware returns the worst time of barrier 0, over the phases of the waves.
func inHardware(s *sim.Sim, c barrier.Config) (worst int, err error) {
	if _, err := everyNode(s, barrier.Join); err != nil {
		return 0, err
	}
	for phase := range c.Virtual {
		for rest := s.Cycle() + c.Latency(); s.Cycle() < rest || s.Cycle()%c.Virtual != phase; {
			if err := s.Step(); err != nil {
				return 0, err
			}
		}
		cycles, err := everyNode(s, barrier.Arrive)
		if err != nil {
			return 0, err
		}
		worst = max(worst, cycles)
	}
	return worst, nil
}

// everyNode has all nodes give one command, and returns the cycles to the last done.
func everyNode(s *sim.Sim, op barrier.Op) (cycles int, err error) {
	valid, ready, done := s.Bus("n%d_cmd_valid"), s.Bus("n%d_cmd_ready"), s.Bus("n%d_done")
	for node := range valid.Lanes {
		valid.Set(node, 1)
		s.Bus("n%d_cmd_op").Set(node, uint64(op))
	}
	for left := valid.Lanes; left > 0 && err == nil; cycles++ {
		err = s.Step()
		for node := range valid.Lanes {
			valid.Set(node, valid.Get(node)&^ready.Get(node))
			left -= int(done.Get(node))
		}
	}
	return cycles - 1, err
}
