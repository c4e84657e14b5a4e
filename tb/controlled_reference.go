package tb

import (
	"math/big"
	"math/bits"

	"github.com/weft-hdl/weft/netlist"
)

// stageModel says what a network that is set by a ctrl word should do. It
// follows the textbook definitions, and shares nothing with the builder.
type stageModel struct {
	control netlist.Control
	links   [][]int // links[s][x]: the line on which x enters stage s, or the output after the last
}

func newStageModel(d netlist.Description) stageModel {
	lines := d.Size.Count()
	n := bits.Len(uint(lines - 1))
	stages := n
	if d.Kind == "benes" {
		stages = 2*n - 1
	}
	m := stageModel{d.Control, make([][]int, stages+1)}
	for s := range m.links {
		table := make([]int, lines)
		for x := range table {
			if y := textbookLink(d.Kind, n, s, x); d.Inverse {
				table[y] = x
			} else {
				table[x] = y
			}
		}
		if d.Inverse {
			s = stages - s
		}
		m.links[s] = table
	}
	return m
}

func textbookLink(kind string, n, stage, x int) int {
	switch {
	case kind == "omega" && stage < n:
		return shuffleLow(x, n)
	case kind == "cube": // a switch has the addresses that differ in its stage's bit, in ascending order
		if x = unshuffleLow(x, stage); stage < n {
			x = shuffleLow(x, stage+1)
		}
		return x
	case kind == "omega" || stage == 0:
		return x
	case stage < n:
		return unshuffleLow(x, n-stage+1)
	case kind == "benes" && stage < 2*n-1:
		return shuffleLow(x, stage-n+2)
	}
	return x
}

// shuffleLow rotates the low k bits of x left.
func shuffleLow(x, k int) int {
	low := x % (1 << k)
	return x - low + 2*low%(1<<k) + 2*low>>k
}

func unshuffleLow(x, k int) int {
	low := x % (1 << k)
	return x - low + low/2 + low%2<<k/2
}

// sources returns the input that reaches each output.
func (m stageModel) sources(ctrl *big.Int) []int {
	type word struct{ source, lastLower int } // lastLower counts stages from 1
	lines, stages := len(m.links[0]), len(m.links)-1
	words := make([]word, lines)
	for x, y := range m.links[0] {
		words[y].source = x
	}
	for s := range stages {
		next := make([]word, lines)
		for x := range lines {
			upper, group := x&^1, words[x].lastLower
			var state uint
			switch m.control {
			case netlist.StageControl:
				state = ctrl.Bit(s)
			case netlist.PartialControl:
				state = ctrl.Bit(s*(s+1)/2 + group)
			default:
				state = ctrl.Bit(s*lines+upper) + 2*ctrl.Bit(s*lines+upper+1)
			}
			if x != upper {
				group = s + 1
			}
			from := [...]int{x, x ^ 1, upper, upper + 1}[state]
			next[m.links[s+1][x]] = word{words[from].source, group}
		}
		words = next
	}
	sources := make([]int, lines)
	for x, w := range words {
		sources[x] = w.source
	}
	return sources
}
