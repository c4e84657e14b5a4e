package route

import (
	"context"
	"errors"
	"slices"

	"github.com/weft-hdl/weft/hdl"
)

// MaxVCs is the most that [Scheme.Fit] chooses.
const MaxVCs = 16

// Fit returns a plan that has passed the check, or the [*DeadlockError] of its last attempt. With
// vcs 0 it takes two VCs, or as many more as the scheme wants. If endpoints that forward close a
// cycle, it divides the VCs into the fewest classes that open it.
func (s Scheme) Fit(ctx context.Context, vcs int, forwards [][2]int) (*Plan, error) {
	ranked := rankForwards(forwards)
	for classes, scheme := 1, s; ; {
		n := vcs
		if vcs == 0 {
			n = min(max(2, scheme.Wants), MaxVCs)
		}
		p, err := NewPlan(ctx, scheme.With(n))
		if err != nil {
			return nil, err
		}
		if err = p.Check(forwards); err == nil {
			return p, nil
		}
		if classes++; vcs == 0 {
			n = MaxVCs
		}
		if deadlock, _ := errors.AsType[*DeadlockError](err); !deadlock.Forwarded() || classes > 1+len(ranked) || classes*s.Needs > n {
			return nil, err
		}
		scheme = separating(s, ranked, classes)
	}
}

// rankForwards groups the endpoints that forward by the longest chain that starts at each, from
// one step up. It returns nil if the chains form a loop, which no VCs can cure.
func rankForwards(forwards [][2]int) (ranked [][]int) {
	senders, unranked := map[int][]int{}, map[int]int{}
	for _, f := range forwards {
		senders[f[1]] = append(senders[f[1]], f[0])
		unranked[f[0]]++
	}
	var rank []int
	for receiver := range senders {
		if unranked[receiver] == 0 {
			rank = append(rank, receiver)
		}
	}
	for len(unranked) > 0 {
		var next []int
		for _, receiver := range rank {
			for _, sender := range senders[receiver] {
				if unranked[sender]--; unranked[sender] == 0 {
					next = append(next, sender)
					delete(unranked, sender)
				}
			}
		}
		if next == nil {
			return nil
		}
		slices.Sort(next)
		rank, ranked = next, append(ranked, next)
	}
	return ranked
}

// separating divides the VCs into classes, and gives the packets for an endpoint a higher class the
// longer the chain that starts there. With a class for each rank, what an endpoint sends never
// waits behind what it has yet to accept. Spare VCs go to the first, which has all other traffic.
func separating(s Scheme, ranked [][]int, classes int) Scheme {
	members := make([][]int, classes)
	for i, endpoints := range ranked {
		class := (i + 1) * classes / (len(ranked) + 1)
		members[class] = append(members[class], endpoints...)
	}
	return Scheme{classes * s.Needs, classes * s.Wants, func(vcs int) Algorithm {
		counts := slices.Repeat([]int{min(s.Wants, vcs/classes)}, classes)
		counts[0] += vcs - classes*counts[0]
		l := &layout{}
		layers := stack(s, l, vcs, counts...)
		a := layers[0].Algorithm
		a.VCs, a.PositionBits, a.Position = vcs, l.bits, l.position
		a.Inject = func(position, address hdl.Signal) hdl.Signal {
			vc := layers[0].inject(position, address)
			for class := 1; class < classes; class++ {
				among := hdl.Each(len(members[class]), func(i int) hdl.Signal {
					return address.Eq(a.Address(hdl.Const(a.numberBits(), members[class][i])))
				})
				vc = hdl.Mux(hdl.AnyOf(among...), layers[class].inject(position, address), vc)
			}
			return vc
		}
		a.Route = func(q Query) Choice {
			return layers[slices.IndexFunc(layers, func(y layer) bool { return y.holds(q.From.VC) })].route(q)
		}
		return a
	}}
}
