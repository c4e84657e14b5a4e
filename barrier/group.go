package barrier

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Group lists nodes.
type Group []int

// Span returns the nodes from first up to and including last, step apart.
func Span(first, last, step int) Group {
	g := Group{}
	for node := first; node <= last && step > 0; node += step {
		g = append(g, node)
	}
	return g
}

var (
	spaced = regexp.MustCompile(`\s*([-/])\s*`)
	span   = regexp.MustCompile(`^(\d{1,4})(?:-(\d{1,4})(?:/([1-9]\d{0,3}))?)?$`)
)

// UnmarshalText reads nodes and ranges, as in "0-7, 12". The range 1-13/4 has every fourth node.
func (g *Group) UnmarshalText(text []byte) error {
	*g = Group{}
	for _, part := range strings.FieldsFunc(spaced.ReplaceAllString(string(text), "$1"), func(r rune) bool {
		return r == ',' || unicode.IsSpace(r)
	}) {
		var nodes Group
		if found := span.FindStringSubmatch(part); found != nil {
			first, _ := strconv.Atoi(found[1])
			last, _ := strconv.Atoi(cmp.Or(found[2], found[1]))
			step, _ := strconv.Atoi(cmp.Or(found[3], "1"))
			nodes = Span(first, last, step)
		}
		if len(nodes) == 0 {
			return fmt.Errorf("%.40q is neither a node nor a rising range such as 0-7 or 1-13/4; leave group out to mean all", part)
		}
		if *g = append(*g, nodes...); len(*g) > MaxNodes {
			return fmt.Errorf("%.40q lists over %d nodes, which no medium has", text, MaxNodes)
		}
	}
	return nil
}

// String returns a group as UnmarshalText reads it.
func (g Group) String() string {
	var parts []string
	for len(g) > 0 {
		run := 1
		for run < len(g) && g[1] > g[0] && g[run]-g[run-1] == g[1]-g[0] {
			run++
		}
		switch {
		case run < 3:
			parts, run = append(parts, strconv.Itoa(g[0])), 1
		case g[1]-g[0] == 1:
			parts = append(parts, fmt.Sprintf("%d-%d", g[0], g[run-1]))
		default:
			parts = append(parts, fmt.Sprintf("%d-%d/%d", g[0], g[run-1], g[1]-g[0]))
		}
		g = g[run:]
	}
	return strings.Join(parts, ",")
}

// nodeSet is a checked group. Equal groups have one nodeSet.
type nodeSet struct {
	nodes   Group // ascending
	bits    []byte
	lastUse int // the order of its last barrier
}

func (g *nodeSet) has(node int) bool { return g.bits[node/8]>>(node%8)&1 == 1 }

func (g *nodeSet) within(other *nodeSet) bool {
	return g == other || len(g.nodes) < len(other.nodes) &&
		!slices.ContainsFunc(g.nodes, func(node int) bool { return !other.has(node) })
}

func (g *nodeSet) meets(other *nodeSet) bool { return slices.ContainsFunc(g.nodes, other.has) }

// nodeSets holds those of a program.
type nodeSets struct {
	all   Group
	known map[string]*nodeSet
}

func (gs nodeSets) of(nodes Group) (*nodeSet, error) {
	if nodes == nil {
		nodes = gs.all
	}
	if len(nodes) == 0 {
		return nil, errors.New("the group is empty: list its nodes, or leave it out to mean all")
	}
	g := &nodeSet{bits: make([]byte, (len(gs.all)+7)/8)}
	for _, node := range nodes {
		if node < 0 || node >= len(gs.all) {
			return nil, fmt.Errorf("there is no node %d: this size has nodes 0 to %d", node, len(gs.all)-1)
		}
		g.bits[node/8] |= 1 << (node % 8)
	}
	if known := gs.known[string(g.bits)]; known != nil {
		return known, nil
	}
	g.nodes = slices.Compact(slices.Sorted(slices.Values(nodes)))
	gs.known[string(g.bits)] = g
	return g, nil
}
