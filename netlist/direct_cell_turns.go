package netlist

import (
	"math/big"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/route"
	"github.com/weft-hdl/weft/switches/router"
)

// turnNumber numbers the turns of a family by input port and VC, and then by output port and VC.
type turnNumber int32

func (f *routerFamily) lanes() int { return len(f.config.Local) * f.config.VCs }

func (f *routerFamily) number(from, to route.Lane) turnNumber {
	if f.config.Local[to.Port] {
		to.VC = 0
	}
	return turnNumber((from.Port*f.config.VCs+from.VC)*f.lanes() + to.Port*f.config.VCs + to.VC)
}

func (f *routerFamily) turn(number int) router.Turn {
	channel := func(lane int) router.Channel {
		return router.Channel{Port: lane / f.config.VCs, VC: lane % f.config.VCs}
	}
	return router.Turn{In: channel(number / f.lanes()), Out: channel(number % f.lanes())}
}

// turnsAt returns, in order, the turns that one router makes.
func (f *routerFamily) turnsAt(r int) []turnNumber {
	var turns []turnNumber
	for t := range f.plan.Turns(r) {
		if !f.config.Multicast {
			turns = append(turns, f.number(t.From, t.To))
			continue
		}
		for vc := range f.config.VCs {
			if !f.config.Local[t.From.Port] || vc == f.ownVC(r) {
				turns = append(turns, f.number(route.Lane{Port: t.From.Port, VC: vc}, route.Lane{Port: t.To.Port, VC: vc}))
			}
		}
	}
	slices.Sort(turns)
	return slices.Compact(turns)
}

// listTurns gives the module every turn that some member makes, and each member a bit for those that not all make.
func (f *routerFamily) listTurns() {
	made := hdl.Each(len(f.members), func(i int) []turnNumber { return f.turnsAt(f.members[i]) })
	makers := make([]int32, f.lanes()*f.lanes())
	for _, turns := range made {
		for _, number := range turns {
			makers[number]++
		}
	}
	bits := map[turnNumber]int{}
	for number, count := range makers {
		if count == 0 {
			continue
		}
		turn := f.turn(number)
		if turn.Optional = int(count) < len(f.members); turn.Optional {
			bits[turnNumber(number)] = len(bits)
		}
		f.config.Turns = append(f.config.Turns, turn)
	}
	f.turns = hdl.Each(len(made), func(member int) hdl.Signal {
		makes := new(big.Int)
		for _, number := range slices.Backward(made[member]) { // so that makes grows only once
			if bit, optional := bits[number]; optional {
				makes.SetBit(makes, bit, 1)
			}
		}
		return hdl.BigConst(len(bits), makes)
	})
}
