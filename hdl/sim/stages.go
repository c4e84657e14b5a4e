package sim

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// arrange divides the instances of a module into pools, and orders their lanes.
func arrange(boxes []*gate.Frame) [][]*gate.Frame {
	m := boxes[0].Module
	ins, outs := widest(m, ir.In), widest(m, ir.Out)
	if len(ins) < 2 || len(ins) != len(outs) {
		return [][]*gate.Frame{boxes}
	}
	stages := inPlace(boxes, ins, outs)
	if slices.Contains(m.Depends(m.Ports[outs[0]].Node), ins[0]) {
		return stages // as one pool they would all run once for each stage
	}
	return [][]*gate.Frame{slices.Concat(stages...)}
}

func widest(m *ir.Module, dir ir.Dir) (ports []int) {
	width := 0
	for i, port := range m.Ports {
		if port.Dir == dir && port.Width > width {
			ports, width = nil, port.Width
		}
		if port.Dir == dir && port.Width == width {
			ports = append(ports, i)
		}
	}
	return ports
}

// inPlace returns the stages of a multistage network, ordered as an in-place FFT
// orders its butterflies: a cell whose output k feeds another's input k hands it
// its position. Wires then shift lanes, where they would shuffle them. Anything
// else is returned as one stage.
func inPlace(boxes []*gate.Frame, ins, outs []int) (stages [][]*gate.Frame) {
	type line struct {
		k   int
		bit gate.Lit
	}
	takers := map[line]*gate.Frame{}
	for _, box := range boxes {
		for k, port := range ins {
			takers[line{k, box.Port(port)[0]}] = box
		}
	}
	next, follows := map[*gate.Frame]*gate.Frame{}, map[*gate.Frame]bool{}
	for _, box := range boxes {
		for k, port := range outs {
			if taker := takers[line{k, box.Port(port)[0]}]; taker != nil && next[box] == nil && !follows[taker] {
				next[box], follows[taker] = taker, true
			}
		}
	}
	stage := slices.DeleteFunc(slices.Clone(boxes), func(box *gate.Frame) bool { return follows[box] })
	for len(stage) > 1 && !slices.Contains(stage, nil) {
		stages, stage = append(stages, stage), slices.Clone(stage)
		for i, box := range stage {
			stage[i] = next[box]
		}
	}
	if len(stages)*len(stage) != len(boxes) {
		return [][]*gate.Frame{boxes}
	}
	return stages
}
