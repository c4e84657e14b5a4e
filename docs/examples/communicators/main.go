// Communicators maps a program with ten times more barriers than the medium has
// layers, and runs it on the Go model and under Verilator. The program splits
// its nodes into groups and frees them again, as MPI_Comm_split and MPI_Comm_free do.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/verilator"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// program splits nine nodes in three, in a new way each round. Each part meets,
// and then one or another pair within it.
func program(rounds int) barrier.Program {
	var p barrier.Program
	random := rand.New(rand.NewPCG(1, 1))
	for round := range rounds {
		p = append(p, barrier.Step{Barrier: fmt.Sprint("world", round)})
		nodes := random.Perm(9)
		for part := range 3 {
			name, group := fmt.Sprintf("part%d_%d", round, part), nodes[3*part:][:3]
			p = append(p, barrier.Step{Barrier: name, Group: group}, barrier.Step{
				If:   name + "_converged",
				Then: barrier.Program{{Barrier: name + "_write", Group: group[:2]}},
				Else: barrier.Program{{Barrier: name + "_refine", Group: group[1:]}},
			})
		}
	}
	return p
}

func run(ctx context.Context, out io.Writer) error {
	fabric, err := netlist.Build(ctx,
		netlist.Description{Kind: "barrier", Size: netlist.Size{3, 3}, Layers: 2, Virtual: 2, Program: program(4)})
	if err != nil {
		return err
	}
	mapping := fabric.Ports().Medium.Mapping
	fmt.Fprintf(out, "%d barriers share %d virtual layers\n", len(mapping.IDs), mapping.Needed)

	result, err := verilator.Cosim(ctx, fabric, tb.Rough(), verilator.Options{Lint: true})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%d mismatches and %d errors in %d releases\n", result.Mismatches, result.Errors, result.Packets)
	return result.Err
}
