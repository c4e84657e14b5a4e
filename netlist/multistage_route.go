package netlist

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/weft-hdl/weft/hdl"
)

// Route gives the ctrl word of each pass. Its marks show the states of the first.
func (n *staged) Route(request RouteRequest) (*Routes, error) {
	pairs := request.Pairs
	if err := request.check(n.ports.Endpoints); err != nil {
		return nil, err
	}
	plan, at := n.Controlled.Route(pairs), n.places()
	routes := &Routes{Marks: Marks{Paths: make([][]int, len(pairs)), States: map[int]string{}}}
	name := func(i int) string { return fmt.Sprintf("%d:%d", pairs[i][0], pairs[i][1]) }
	settings, usedIn := make([]string, len(pairs)), make([]int, (n.Stages()+1)*n.Lines())
	for p, pass := range plan.Passes {
		members := hdl.Each(len(pass.Pairs), func(k int) Pair { return pairs[pass.Pairs[k]] })
		routes.Passes = append(routes.Passes, Pass{members, "0x" + pass.Ctrl.Text(16)})
		for _, i := range pass.Pairs {
			wires, states := []int{at.wire[0][pairs[i][0]]}, make([]string, n.Stages())
			for s, hop := range plan.Paths[i] {
				wires, states[s] = append(wires, at.wire[s+1][hop.Out]), n.State(pass.Ctrl, s, hop.Row()).String()
				if p == 0 {
					routes.Marks.States[at.part[s][hop.Row()]] = states[s]
				}
			}
			for _, wire := range wires {
				if usedIn[wire] != p+1 {
					usedIn[wire], routes.Links = p+1, routes.Links+1
				}
			}
			routes.Marks.Paths[i], settings[i] = wires, name(i)+" "+strings.Join(states, ", ")
		}
	}
	conflicts := hdl.Each(len(plan.Conflicts), func(k int) string {
		c := plan.Conflicts[k]
		routes.Marks.Conflicts = append(routes.Marks.Conflicts, at.part[c.Stage][c.Row])
		return fmt.Sprintf("%s and %s at stage %d, switch %d", name(c.Earlier), name(c.Later), c.Stage, c.Row)
	})
	routes.Facts = []Fact{{"passes_at_least", plan.AtLeast}, {"conflicts", conflicts}, {"settings", settings}}
	return routes, nil
}

// stagePlaces numbers what a drawing shows. The inputs and the outputs are the first parts.
type stagePlaces struct {
	part [][]int // by stage and row
	wire [][]int // by the line on which it starts: at the inputs, then behind each stage
}

func (n *staged) places() stagePlaces {
	parts, wires := 2*n.ports.Endpoints, n.ports.Endpoints
	at := stagePlaces{wire: [][]int{hdl.Each(wires, func(i int) int { return i })}}
	for s, used := range n.out {
		at.part, at.wire = append(at.part, make([]int, len(used)/2)), append(at.wire, make([]int, len(used)))
		for line := range used {
			if used[line] {
				at.wire[s+1][line], wires = wires, wires+1
			}
			if used[line] && line%2 == 0 {
				at.part[s][line/2], parts = parts, parts+1
			}
		}
	}
	return at
}

// Drawing has the inputs on the left, and a column for each stage.
func (n *staged) Drawing() Drawing {
	var s sketch
	const half = 0.4 // of a switch's width
	at, signals, ports, stages := n.places(), probe{}, n.ports.Endpoints, n.Stages()
	pitch := max(2.5, float64(n.Lines())/6)
	column := func(stage int) float64 { return pitch * float64(stage+1) }
	for _, x := range []float64{0, column(stages)} {
		for i := range ports {
			s.part(Part{Kind: EndpointPart, Label: strconv.Itoa(i), X: x, Y: float64(i)})
		}
	}
	into := func(stage, line int) point {
		if line = n.Wiring[stage][line]; stage == stages {
			return s.middle(ports + line)
		}
		return point{at.part[stage][line/2], column(stage) - half, float64(line)}
	}
	for i := range ports {
		s.wire(s.middle(i), into(0, i), n.activity(signals, -1, i))
	}
	for stage, used := range n.out {
		for line := range used {
			if !used[line] {
				continue
			}
			if line%2 == 0 {
				s.part(Part{
					Kind: SwitchPart, Label: strconv.Itoa(line / 2), Group: stage,
					X: column(stage), Y: float64(line) + 0.5, Width: 2 * half, Height: 1.5,
				})
			}
			s.wire(point{at.part[stage][line/2], column(stage) + half, float64(line)}, into(stage+1, line), n.activity(signals, stage, line))
		}
	}
	return s.Drawing
}

// activity is that of a line behind a stage; the inputs are behind stage -1.
func (n *staged) activity(signals probe, stage, line int) activity {
	switch first := n.Wiring[0][line]; {
	case n.ports.Protocol == Controlled:
		return nil
	case n.ports.Protocol == Packets && stage < 0:
		return signals.at("entry%d.admission.fire", line)
	case n.ports.Protocol == Packets:
		return signals.at("stage%d_%d.core.moves%d", stage, line/2, line%2)
	case stage < 0:
		return signals.at("stage0_%d.requests%d.push", first/2, first%2)
	default:
		return signals.at("stage%d_%d.moves%d", stage, line/2, line%2)
	}
}
