// Package proof decides what to prove of a fabric, and has Yosys prove it.
//
// A prover cannot take in a large fabric whole. So each kind of cell in it is
// proved alone, with the fabric's parameters, under the harness that the cell
// brings ([hdl.Provable]); and the way cells are joined is proved on a small
// fabric of the same kind and options.
package proof

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist"
)

// Claim is a design whose assertions are to be proved.
type Claim struct {
	Subject string
	Design  *ir.Design
	Sized   bool // it is of a size that induction can handle, as a cell's own harness is
}

// OfCells returns the claims of a cell that has not been elaborated, and of all that it holds.
func OfCells(top hdl.Cell) ([]Claim, error) {
	if _, err := hdl.Elaborate("top", top); err != nil {
		return nil, err
	}
	var claims []Claim
	for _, p := range hdl.Proofs(top) {
		design, err := hdl.Elaborate("proof", p.Harness)
		if err != nil {
			return nil, fmt.Errorf("the harness of %s: %w", p.Subject, err)
		}
		claims = append(claims, Claim{p.Subject, design, true})
	}
	return claims, nil
}

// OfFabric returns the claims of a fabric's cells and, if it carries packets, of
// its streams. Unless whole is set, those are made of a small stand-in.
func OfFabric(ctx context.Context, d netlist.Description, whole bool) ([]Claim, error) {
	f, err := netlist.Plan(ctx, d)
	if err != nil {
		return nil, err
	}
	claims, err := OfCells(f.Cell())
	if protocol := f.Ports().Protocol; err != nil || protocol != netlist.Packets && protocol != netlist.Flits {
		return claims, err
	}
	d.Router = nil // alone, a router has no neighbours to keep its assumptions
	candidates := []netlist.Description{d}
	if !whole {
		candidates = append(standIns(d, f), d)
	}
	for _, candidate := range candidates {
		if f, err = netlist.Build(ctx, candidate); err == nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	watched, err := Watch(f.Design, f.Ports().Format.Monitor(f.Ports().Endpoints))
	subject := strings.TrimPrefix(f.Command("prove"), "weft prove ")
	return append(claims, Claim{subject, watched, f.Design.StateBits() <= maxSizedBits}), err
}

// maxSizedBits is about the most state in a fabric whose streams yield to induction: that of two plain routers.
const maxSizedBits = 320

// maxDepth is the deepest buffer in a stand-in, where its options allow.
const maxDepth = 8

// standIns returns small relatives of a fabric, the best first. Not all need be valid.
func standIns(d netlist.Description, f *netlist.Fabric) []netlist.Description {
	d.Name, d.Width, d.Keep, d.User, d.Forwards = "", 1, false, 0, nil
	d.Barrier, d.Layers, d.Virtual, d.Root, d.Program = false, 0, 0, "", nil
	endpoints := 3
	if f.Info().Graph != nil { // a router has many times the state of a switch's port
		endpoints = 2
	}
	shapes := []netlist.Description{d}
	if f.Ports().Endpoints > endpoints {
		shapes = append(shrunk(d, endpoints), d)
	}
	var all []netlist.Description
	for _, shape := range shapes {
		shallow := shape
		shallow.Depth, shallow.MaxPacket = min(d.Depth, maxDepth), min(d.MaxPacket, maxDepth)
		all = append(all, shallow, shape)
	}
	return all
}

// shrunk returns a description with each of the small sizes from that many endpoints up.
func shrunk(d netlist.Description, endpoints int) []netlist.Description {
	d.Chord, d.Offsets, d.Exhaustive, d.Levels = 0, nil, false, 0
	d.Buses, d.Cluster, d.Radix = min(d.Buses, 2), min(d.Cluster, 2), min(d.Radix, cmp.Or(d.Paths, 1)+1)
	if d.Links != nil {
		d.Size, d.Links = nil, [][2]int{{0, 1}}
	}
	if d.Size == nil {
		return []netlist.Description{d}
	}
	sizes := []netlist.Size{{2}, {3}, {4}, {2, 2}, {6}, {8}, {3, 3}}
	sizes = slices.DeleteFunc(sizes, func(s netlist.Size) bool { return s.Count() < endpoints || s.Count() > d.Size.Count() })
	return hdl.Each(len(sizes), func(i int) netlist.Description {
		d.Size = sizes[i]
		return d
	})
}
