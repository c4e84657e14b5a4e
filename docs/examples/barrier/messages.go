package main

import (
	"slices"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl/sim"
)

// script is one node's part in a barrier of messages. The node is released when it ends.
type script []step

// step sends a message to a node, or waits for one from it.
type step struct {
	send bool
	peer int
}

// message adds both ends of a message to the scripts.
func message(scripts []script, from, to int) {
	scripts[from] = append(scripts[from], step{true, to})
	scripts[to] = append(scripts[to], step{false, from})
}

// counter has every node report to the one at the center, which then answers each.
func counter(c barrier.Config) []script {
	return gatherAndRelease(c, func(int) int { return c.Root() })
}

// tree gathers each row at its middle, and the middles at the center.
func tree(c barrier.Config) []script {
	side, root := c.Shape[0], c.Root()
	return gatherAndRelease(c, func(node int) int {
		if middle := node - node%side + root%side; middle != node {
			return middle
		}
		return root
	})
}

// gatherAndRelease releases the farthest children first.
func gatherAndRelease(c barrier.Config, parent func(node int) int) []script {
	scripts, nodes := make([]script, c.Nodes()), barrier.Span(0, c.Nodes()-1, 1)
	nodes = slices.Delete(nodes, c.Root(), c.Root()+1)
	// rank puts a node after all its children, and among siblings the nearest first.
	rank := func(node int) int {
		if parent(node) == c.Root() && slices.ContainsFunc(nodes, func(n int) bool { return parent(n) == node }) {
			return c.Nodes() + c.Distance(node)
		}
		return c.Distance(node)
	}
	slices.SortStableFunc(nodes, func(a, b int) int { return rank(a) - rank(b) })
	for _, node := range nodes {
		message(scripts, node, parent(node))
	}
	for _, node := range slices.Backward(nodes) {
		message(scripts, parent(node), node)
	}
	return scripts
}

// dissemination has node i tell node i + 2^k in round k.
func dissemination(c barrier.Config) []script {
	n := c.Nodes()
	scripts := make([]script, n)
	for span := 1; span < n; span *= 2 {
		for node := range scripts {
			scripts[node] = append(scripts[node], step{true, (node + span) % n}, step{false, (node + n - span) % n})
		}
	}
	return scripts
}

// inMessages runs the scripts on the mesh, and returns the cycles until the last message arrives.
func inMessages(s *sim.Sim, scripts []script) (cycles int, err error) {
	valid, ready, dest := s.Bus("s%d_axis_tvalid"), s.Bus("s%d_axis_tready"), s.Bus("s%d_axis_tdest")
	arrived, sender := s.Bus("m%d_axis_tvalid"), s.Bus("m%d_axis_tid")
	for node := range scripts {
		s.Bus("s%d_axis_tlast").Set(node, 1)
		s.Bus("m%d_axis_tready").Set(node, 1)
	}
	heard := map[[2]int]bool{} // by receiver and sender
	for ; err == nil && slices.ContainsFunc(scripts, func(left script) bool { return len(left) > 0 }); cycles++ {
		for node, left := range scripts {
			if valid.Set(node, 0); len(left) > 0 && left[0].send {
				valid.Set(node, 1)
				dest.Set(node, uint64(left[0].peer))
			}
		}
		err = s.Step()
		for node, left := range scripts {
			if valid.Get(node)&ready.Get(node) == 1 {
				left = left[1:]
			}
			if arrived.Get(node) == 1 {
				heard[[2]int{node, int(sender.Get(node))}] = true
			}
			for len(left) > 0 && !left[0].send && heard[[2]int{node, left[0].peer}] {
				left = left[1:]
			}
			scripts[node] = left
		}
	}
	return cycles - 1, err
}
