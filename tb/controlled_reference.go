package tb

import (
	"math/bits"
	"slices"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

// stageModel says what a network that is set by a ctrl word should do. It
// follows the textbook definitions, and shares nothing with the builder.
type stageModel struct {
	paired bool // a switch has two bits of ctrl
	stages [][]stageSwitch
	exits  []int // the line that leads to each output
}

// stageSwitch drives the lines of twice its row, and one more.
type stageSwitch struct {
	upper, lower int // lines of the stage before
	field        int // its lowest bit of ctrl
}

func newStageModel(d netlist.Description) *stageModel {
	lines, links := d.Size.Count(), textbookLinks(d)
	m := &stageModel{paired: d.Control != netlist.StageControl && d.Control != netlist.PartialControl, exits: links[len(links)-1]}
	lastLower := make([]int, lines) // the last stage, counted from 1, that a line's path left by a lower output
	for s, from := range links[:len(links)-1] {
		stage, next := make([]stageSwitch, lines/2), make([]int, lines)
		for row := range stage {
			upper, lower := from[2*row], from[2*row+1]
			field := s*lines + 2*row
			switch d.Control {
			case netlist.StageControl:
				field = s
			case netlist.PartialControl:
				field = s*(s+1)/2 + lastLower[upper]
			}
			stage[row] = stageSwitch{upper, lower, field}
			next[2*row], next[2*row+1] = lastLower[upper], s+1
		}
		m.stages, lastLower = append(m.stages, stage), next
	}
	return m
}

// textbookLinks returns, for each stage and then for the outputs, where each line comes from.
func textbookLinks(d netlist.Description) [][]int {
	lines := d.Size.Count()
	n := bits.Len(uint(lines - 1))
	stages := n
	if d.Kind == "benes" {
		stages = 2*n - 1
	}
	links := make([][]int, stages+1)
	for s := range links {
		links[s] = make([]int, lines)
		for x := range lines {
			if y := textbookLink(d.Kind, n, s, x); d.Inverse {
				links[s][x] = y
			} else {
				links[s][y] = x
			}
		}
	}
	if d.Inverse {
		slices.Reverse(links)
	}
	return links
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

// trace finds the input that reaches each output under each of 64 settings.
// Bit k of ctrl[i] is bit i of setting k.
func (m *stageModel) trace(ctrl []uint64, sources [][64]uint64) {
	clear(sources)
	in, out := make([]uint64, len(m.exits)), make([]uint64, len(m.exits))
	for bit := range bits.Len(uint(len(m.exits) - 1)) { // each input sends that bit of its number
		for x := range in {
			in[x] = -uint64(x >> bit & 1)
		}
		for _, stage := range m.stages {
			m.pass(stage, ctrl, in, out)
			in, out = out, in
		}
		for x, line := range m.exits {
			sources[x][bit] = in[line]
		}
	}
	for x := range sources {
		sim.Transpose(&sources[x], &sources[x])
	}
}

// pass takes state 0 for straight, 1 for exchange, 2 for the upper input to both outputs, and 3 for the lower.
func (m *stageModel) pass(stage []stageSwitch, ctrl, in, out []uint64) {
	for row, s := range stage {
		upper, lower := in[s.upper], in[s.lower]
		upperCrosses, lowerCrosses := ctrl[s.field], ctrl[s.field]
		if m.paired {
			lowerCrosses ^= ctrl[s.field+1]
		}
		out[2*row], out[2*row+1] = upper&^upperCrosses|lower&upperCrosses, lower&^lowerCrosses|upper&lowerCrosses
	}
}
