package blockdesign

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo/perm"
)

// MaxLinks limits the size of a cascade, whose switches multiply faster than its endpoints.
const MaxLinks = 1 << 16

// Unused marks a link of a switch that leads to no endpoint.
const Unused = -1

// A Wiring joins endpoints to small switches so that any two endpoints share at least Paths of
// them. Every link belongs to one endpoint, so no permutation meets a conflict.
type Wiring struct {
	Design
	Levels    int
	Endpoints int
	// Switches[s][k] is the endpoint on link k of switch s, or Unused.
	Switches [][]int
	// Links[e] lists the links of endpoint e: radix^Levels of them.
	Links [][]Link
}

// A Link is one port of one switch.
type Link struct{ Switch, Port int }

// Wire lays the design out with a switch for each block, and cascades it to the given number
// of levels.
//
// Each further level takes N copies of the fabric so far as its switches. It splits the ports of
// a copy into as many groups of radix as fit, and wires group g of all the copies as one
// instance of the design, for the endpoints from g·N.
func (d Design) Wire(levels int) (*Wiring, error) {
	if levels < 1 {
		return nil, fmt.Errorf("levels %d is out of range: use 1 or more", levels)
	}
	radix := d.Radix()
	if levels > 1 && d.Points < 2*radix {
		return nil, fmt.Errorf("a cascade of radix %d with paths %d would have no more than the %d endpoints of one level: "+
			"use 1 level, a higher radix or fewer paths", radix, d.Paths, d.Points)
	}
	w := &Wiring{Design: d, Levels: levels, Endpoints: radix, Switches: [][]int{perm.Identity(radix)}}
	for level := range levels {
		groups := w.Endpoints / radix
		if level > 0 && (groups*d.Points > MaxPoints || len(w.Switches)*d.Points*radix > MaxLinks) {
			return nil, fmt.Errorf("%d levels of radix %d pass the limit of %d endpoints or %d links: use at most %d",
				levels, radix, MaxPoints, MaxLinks, level)
		}
		var switches [][]int
		for b := range d.Points {
			block := d.Block(b)
			for _, inner := range w.Switches {
				ports := slices.Repeat([]int{Unused}, radix)
				for k, port := range inner {
					if port != Unused && port/radix < groups {
						ports[k] = port/radix*d.Points + block[port%radix]
					}
				}
				switches = append(switches, ports)
			}
		}
		w.Endpoints, w.Switches = groups*d.Points, switches
	}
	w.Links = make([][]Link, w.Endpoints)
	for s, ports := range w.Switches {
		for k, e := range ports {
			if e != Unused {
				w.Links[e] = append(w.Links[e], Link{s, k})
			}
		}
	}
	return w, nil
}
