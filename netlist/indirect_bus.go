package netlist

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches/bus"
)

type busNetwork struct {
	arbitrated
	buses int
	seats int // of a cluster; all the endpoints where there are no clusters
}

func planBus(_ context.Context, d *Description) (Network, error) {
	o := objections{Description: d}
	d.Buses = cmp.Or(d.Buses, 1)
	n := busNetwork{o.arbitrated(), d.Buses, cmp.Or(d.Cluster, d.Size.Count())}
	o.refuse(d.Cluster >= n.spec.Ports,
		"cluster: %d seats take all %d endpoints, which leaves nothing to bridge; lower it or remove it", d.Cluster, n.spec.Ports)
	parties, noun := n.spec.Ports, "endpoints"
	if n.clusters() > 1 {
		parties, noun = n.clusters(), "clusters"
	}
	o.limitPorts(parties)
	o.refuse(n.buses > parties, "buses: %d %s can keep only as many buses busy, not %d; lower buses", parties, noun, n.buses)

	relays := map[int]bool{}
	for _, f := range d.Forwards {
		relays[f[0]] = true
	}
	way := always(holding{what: "the bus"})
	if n.clusters() > 1 {
		way = n.amongClusters
	} else if n.buses > len(relays) {
		way = always() // only one packet for each receiver holds a bus, so some bus is never stuck
	}
	o.checkForwards(way, fmt.Sprintf("Unless the endpoints alone form a loop, use a crossbar, or %d buses and no clusters.", len(relays)+1))
	return n, o.found.ErrorOrNil()
}

func (n busNetwork) clusters() int { return (n.spec.Ports + n.seats - 1) / n.seats }

func (n busNetwork) amongClusters(source, dest int) iter.Seq[holding] {
	from, to := source/n.seats, dest/n.seats
	gather, spread := holding{"the senders' half of local bus %d", [2]int{from}}, holding{"the receivers' half of local bus %d", [2]int{to}}
	if from == to {
		return slices.Values([]holding{gather, spread})
	}
	return slices.Values([]holding{gather, {what: "the global bus"}, spread})
}

func (n busNetwork) Cell() hdl.Cell {
	sharing := bus.Sharing{Buses: n.buses, Policy: n.spec.Policy, Slotted: n.arbiter == Slots}
	if n.clusters() > 1 {
		return bus.NewClusters(n.spec, n.seats, sharing)
	}
	return bus.New(n.spec, sharing)
}

func (n busNetwork) Info() Info {
	info := n.hubInfo(n.buses)
	info.Facts = append(info.Facts, Fact{"buses", n.buses})
	if clusters, ports := n.clusters(), n.spec.Ports; clusters > 1 {
		rest := ports % n.seats
		local := float64(ports/n.seats*n.seats*n.seats+rest*rest) / float64(ports*ports)
		info.Links, info.Degree, info.Diameter, info.MeanDistance = ports+clusters, max(n.seats+1, clusters), 3, 3-2*local
		info.Bisection, info.BisectionExact, info.Symmetric = min(n.buses, (clusters+1)/2), false, rest == 0
		info.Facts = append(info.Facts, Fact{"clusters", clusters},
			Fact{"zero_load_latency", info.MeanDistance + float64(n.spec.Stages+usualFlits-1)})
	}
	return info
}

func (n busNetwork) Route(request RouteRequest) (*Routes, error) {
	if request.Multicast {
		return nil, errNoMulticast
	}
	return n.route(request, func(p Pair) (nodes, wires []int) {
		wires = []int{2 * p[0], 2*p[1] + 1}
		if from, to := p[0]/n.seats, p[1]/n.seats; from != to {
			wires = append(wires, 2*(n.spec.Ports+from), 2*(n.spec.Ports+to)+1)
		}
		return p[:], wires
	})
}

// Drawing hangs the endpoints from their bus. Wires go in pairs, up and down: the endpoints', then the bridges'.
func (n busNetwork) Drawing() Drawing {
	var s sketch
	signals, ports := probe{}, n.spec.Ports
	bar := func(label string, first, count int, y float64) int {
		return s.part(Part{Kind: BusPart, Label: label, X: float64(first) - 0.4, Y: y, Width: float64(count) - 0.2})
	}
	hang := func(low, high int, x float64, up, down string) {
		lowY, highY := s.Parts[low].Y, s.Parts[high].Y
		s.wire(point{low, x - 0.1, lowY}, point{high, x - 0.1, highY}, signals.at("%s", up))
		s.wire(point{high, x + 0.1, highY}, point{low, x + 0.1, lowY}, signals.at("%s", down))
	}
	shared := "bus"
	if n.buses > 1 {
		shared = fmt.Sprintf("%d buses", n.buses)
	}
	global := bar(shared, 0, ports, 0)
	if n.clusters() == 1 {
		for i := range ports {
			endpoint := s.part(Part{Kind: EndpointPart, Label: strconv.Itoa(i), X: float64(i), Y: 1})
			hang(endpoint, global, float64(i), fmt.Sprintf("sender%d.entry.admission.fire", i), fmt.Sprintf("medium.receiver%d.moves", i))
		}
		return s.Drawing
	}
	locals := hdl.Each(n.clusters(), func(k int) int { return bar(strconv.Itoa(k), k*n.seats, min(n.seats, ports-k*n.seats), 1) })
	for i := range ports {
		k, seat := i/n.seats, i%n.seats
		endpoint := s.part(Part{Kind: EndpointPart, Label: strconv.Itoa(i), X: float64(i), Y: 2, Group: k})
		hang(endpoint, locals[k], float64(i),
			fmt.Sprintf("cluster%d.sender%d.entry.admission.fire", k, seat), fmt.Sprintf("cluster%d.spread.receiver%d.moves", k, seat))
	}
	for k, local := range locals {
		middle := s.Parts[local].X + s.Parts[local].Width/2
		hang(local, global, middle, fmt.Sprintf("cluster%d.leaving.pop", k), fmt.Sprintf("cluster%d.arrived.push", k))
	}
	return s.Drawing
}
