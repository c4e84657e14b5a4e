package topo

import (
	"fmt"
	"slices"
	"strings"
)

// Custom returns the graph with the given two-way links, and one-way links from the first
// router of a pair to the second. Each router holds one endpoint. If n is 0, the highest router
// named is the last. A link given twice counts once, and opposite one-way links make a two-way
// link. A router's ports follow the order of its links, the two-way ones first.
func Custom(n int, twoWay, oneWay [][2]int) (*Graph, error) {
	all := slices.Concat(twoWay, oneWay)
	if n == 0 {
		if len(all) == 0 {
			return nil, fmt.Errorf("a custom graph has no links: list them as pairs of nodes, such as [[0, 1], [1, 2]]")
		}
		for _, l := range all {
			n = max(n, min(max(l[0], l[1], 0), MaxEndpoints-1)+1)
		}
	}
	if err := checkSize("custom", n); err != nil {
		return nil, err
	}
	for _, l := range all {
		for _, node := range l {
			if node < 0 || node >= n {
				return nil, fmt.Errorf("link [%d, %d] names node %d: use nodes 0 to %d", l[0], l[1], node, n-1)
			}
		}
		if l[0] == l[1] {
			return nil, fmt.Errorf("link [%d, %d] joins a node to itself: remove it, a node always reaches itself", l[0], l[1])
		}
	}
	g := fromLinks(sizedName("custom graph", n), n, twoWay, oneWay)
	if cut := g.cutOff(); cut != nil {
		return nil, &DisconnectedError{cut}
	}
	g.Layout = circle(n)
	return g, nil
}

// fromLinks gives each router just the ports that its links need.
func fromLinks(name string, n int, twoWay, oneWay [][2]int) *Graph {
	g := newGraph(name, n, 0)
	wanted, built := map[[2]int]bool{}, map[[2]int]bool{}
	for _, l := range twoWay {
		wanted[l], wanted[[2]int{l[1], l[0]}] = true, true
	}
	for _, l := range oneWay {
		wanted[l] = true
	}
	sent, heard := make([]int, n), make([]int, n)
	add := func(a, b int) {
		if built[[2]int{a, b}] {
			return
		}
		built[[2]int{a, b}] = true
		from, to := Port{a, sent[a]}, Port{b, heard[b]}
		sent[a]++
		heard[b]++
		for _, r := range []int{a, b} {
			if len(g.Out[r]) < max(sent[r], heard[r]) {
				g.Out[r], g.In[r] = append(g.Out[r], Absent), append(g.In[r], Absent)
				g.Endpoints[r].Index++
			}
		}
		g.Out[a][from.Index], g.In[b][to.Index] = to, from
	}
	for _, l := range slices.Concat(twoWay, oneWay) {
		if wanted[[2]int{l[1], l[0]}] {
			add(l[0], l[1])
			add(l[1], l[0])
		}
	}
	for _, l := range oneWay {
		add(l[0], l[1])
	}
	return g
}

// A DisconnectedError lists the nodes that cannot exchange packets with the largest part of a graph.
type DisconnectedError struct{ CutOff []int }

func (e *DisconnectedError) Error() string {
	const shown = 16
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(e.CutOff[:min(len(e.CutOff), shown)]), "[]"), " ", ", ")
	switch more := len(e.CutOff) - shown; {
	case len(e.CutOff) == 1:
		return fmt.Sprintf("node %s is cut off: add links that lead to and from it (nodes count from 0)", list)
	case more > 0:
		list += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Sprintf("nodes %s are cut off: add links that lead to and from them", list)
}

// cutOff returns the routers outside the largest strongly connected part.
func (g *Graph) cutOff() []int {
	out, in := newSweep(neighbours(g.Out)), newSweep(neighbours(g.In))
	part, size := slices.Repeat([]int{-1}, g.Routers()), make([]int, g.Routers())
	for first := range part {
		if part[first] >= 0 {
			continue
		}
		there, back := out.from(first), in.from(first)
		for r := range part {
			if there[r] >= 0 && back[r] >= 0 {
				part[r] = first
				size[first]++
			}
		}
	}
	var cut []int
	largest := slices.Index(size, slices.Max(size))
	for r := range part {
		if part[r] != largest {
			cut = append(cut, r)
		}
	}
	return cut
}
