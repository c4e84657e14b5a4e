package netlist

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
	"github.com/weft-hdl/weft/switches/crossbar"
)

// arbitrated is what the crossbar, the bus and the token ring share.
type arbitrated struct {
	spec    switches.Spec
	arbiter Arbiter
}

func (o *objections) arbitrated() arbitrated {
	o.Arbiter = cmp.Or(o.Arbiter, RoundRobin)
	return arbitrated{o.spec(), o.Arbiter}
}

func (o *objections) limitPorts(ports int) {
	o.refuse(ports > MaxPorts, "size: %d ports are above the limit of %d on one switch or bus; use an omega or a mesh", ports, MaxPorts)
}

func (n arbitrated) Ports() Ports { return packetPorts(n.spec) }

// hubInfo returns the properties of endpoints that all meet in one place.
func (n arbitrated) hubInfo(bisection int) Info {
	ports := n.spec.Ports
	return Info{
		Endpoints: ports, Links: ports, Degree: ports, Diameter: 1, MeanDistance: 1,
		Bisection: min(bisection, ports/2), BisectionExact: true, Symmetric: true, Ordered: true,
		Facts: append([]Fact{{"arbiter", n.arbiter}}, latencyFacts(1+n.spec.Stages)...),
	}
}

// route answers a request, given the nodes and the wires of the Drawing on the way of a pair.
func (n arbitrated) route(request RouteRequest, way func(Pair) (nodes, wires []int)) (*Routes, error) {
	if err := request.check(n.spec.Ports); err != nil {
		return nil, err
	}
	routes, inTrees := new(Routes), map[[2]int]bool{}
	for _, pair := range request.Pairs {
		nodes, wires := way(pair)
		routes.Paths, routes.Marks.Paths = append(routes.Paths, nodes), append(routes.Marks.Paths, wires)
		for _, wire := range wires {
			if request.Multicast {
				inTrees[[2]int{pair[0], wire}] = true
			} else {
				routes.Links++
			}
		}
	}
	routes.Links += len(inTrees)
	return routes, nil
}

var errNoMulticast = errors.New("this fabric does not multicast: leave multicast out, or use a crossbar")

type crossbarNetwork struct {
	arbitrated
	multicast bool
}

func planCrossbar(_ context.Context, d *Description) (Network, error) {
	o := objections{Description: d}
	n := crossbarNetwork{o.arbitrated(), d.Multicast}
	o.limitPorts(n.spec.Ports)
	o.checkForwards(always(), "No fabric can carry a loop of such endpoints; break it.")
	return n, o.found.ErrorOrNil()
}

func (n crossbarNetwork) Cell() hdl.Cell { return crossbar.New(n.spec, n.multicast) }

func (n crossbarNetwork) Info() Info {
	info := n.hubInfo(n.spec.Ports)
	info.Facts = append(info.Facts, Fact{"crosspoints", n.spec.Ports * n.spec.Ports})
	return info
}

func (n crossbarNetwork) Route(request RouteRequest) (*Routes, error) {
	return n.route(request, func(p Pair) (nodes, wires []int) { return p[:], []int{2 * p[0], 2*p[1] + 1} })
}

// Drawing has the senders on the left and the receivers on the right. Wires 2i and 2i+1 are endpoint i's.
func (n crossbarNetwork) Drawing() Drawing {
	var s sketch
	signals, ports := probe{}, float64(n.spec.Ports)
	hub := s.part(Part{Kind: SwitchPart, Label: "crossbar", X: 2, Y: (ports - 1) / 2, Width: 2, Height: ports})
	for i := range n.spec.Ports {
		label, y := strconv.Itoa(i), float64(i)
		sender, receiver := s.part(Part{Kind: EndpointPart, Label: label, Y: y}), s.part(Part{Kind: EndpointPart, Label: label, X: 4, Y: y})
		s.wire(s.middle(sender), point{hub, 1, y}, signals.at("inlet%d.admission.fire", i))
		s.wire(point{hub, 3, y}, s.middle(receiver), signals.at("outlet%d.moves", i))
	}
	return s.Drawing
}
