// Package traffic defines who sends to whom, under the names that BookSim uses.
package traffic

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-hdl/weft/netlist/topo/perm"
)

// Pattern lists, for each source, the destinations among which it picks with
// equal chance. The lists may share memory.
type Pattern [][]int

// Shares returns a function for the part of a source's traffic that goes to a destination.
func (p Pattern) Shares() func(source, destination int) float64 {
	rows := make([][]float64, len(p)) // nil for a source with one destination
	for source, choices := range p {
		switch {
		case len(choices) == 1:
		case source > 0 && slices.Equal(choices, p[source-1]):
			rows[source] = rows[source-1]
		default:
			rows[source] = make([]float64, len(p))
			for _, destination := range choices {
				rows[source][destination] += 1 / float64(len(choices))
			}
		}
	}
	return func(source, destination int) float64 {
		if rows[source] != nil {
			return rows[source][destination]
		}
		if p[source][0] == destination {
			return 1
		}
		return 0
	}
}

// Parse returns a pattern by name for endpoints on a grid of that shape, first
// dimension fastest. Only randperm uses the seed. Letter case is ignored.
func Parse(text string, shape []int, seed uint64) (Pattern, error) {
	count := 1
	for _, k := range shape {
		count *= k
	}
	name, list, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	switch {
	case name == "hotspot":
		spots, err := hotspots(list, count)
		return toAll(spots, count), err
	case list != "":
	case name == "uniform":
		return toAll(perm.Identity(count), count), nil
	case name == "randperm":
		return oneEach(rand.New(rand.NewPCG(seed, 0)).Perm(count)), nil
	case name == "tornado":
		return moved(shape, count, func(k int) int { return (k+1)/2 - 1 }), nil
	case name == "neighbor" || name == "neighbour":
		return moved(shape, count, func(int) int { return 1 }), nil
	case name == "transpose" && len(shape) == 2 && shape[0] == shape[1]:
		k := shape[0]
		return each(count, func(node int) int { return node%k*k + node/k }), nil
	}
	p, err := perm.Parse(text, count)
	if errors.Is(err, perm.ErrUnknown) {
		return nil, fmt.Errorf("unknown traffic %.40q; use uniform, hotspot:3,7, randperm, tornado, neighbor, %s", text, perm.Names)
	} else if err != nil {
		return nil, fmt.Errorf("traffic: %w", err)
	}
	return oneEach(p), nil
}

func hotspots(list string, count int) ([]int, error) {
	var spots []int
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' || r == ' ' }) {
		node, err := strconv.Atoi(word)
		if err != nil || node < 0 || node >= count {
			return nil, fmt.Errorf("traffic: hotspot %.20q is no endpoint; this fabric has 0 to %d", word, count-1)
		}
		spots = append(spots, node)
	}
	if spots == nil {
		return nil, errors.New("traffic: hotspot needs its endpoints, as in hotspot:3,7")
	}
	return spots, nil
}

func toAll(dests []int, count int) Pattern {
	p := make(Pattern, count)
	for source := range p {
		p[source] = dests
	}
	return p
}

func oneEach(dests []int) Pattern {
	return each(len(dests), func(source int) int { return dests[source] })
}

func each(count int, dest func(source int) int) Pattern {
	p := make(Pattern, count)
	for source := range p {
		p[source] = []int{dest(source)}
	}
	return p
}

// moved goes a number of steps along every axis, wrapping round.
func moved(shape []int, count int, steps func(extent int) int) Pattern {
	return each(count, func(source int) int {
		dest, weight := 0, 1
		for _, k := range shape {
			dest += (source/weight%k + steps(k)) % k * weight
			weight *= k
		}
		return dest
	})
}
