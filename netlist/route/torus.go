package route

import (
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// This file has what dimension order needs on an axis that wraps around. The VCs form a lower and
// an upper class, and each class has a dateline: a router that none of its packets passes straight
// through, so that its channels cannot wait on each other all the way round.

// shorterWay returns the test for going up an axis. Where both ways are as long, routers take
// turns, which loads the two directions alike. That goes with the datelines: with one VC the
// routing is the textbook's, in which a tie always goes up.
func (o *ordered) shorterWay(a axis) func(Query) hdl.Signal {
	nearer := o.arc(a.size, func(router int) (after, length int) {
		x := a.coordinate(router)
		if o.vcs > 1 && x%2 == 1 {
			return x, (a.size - 1) / 2
		}
		return x, a.size / 2
	})
	return func(q Query) hdl.Signal { return nearer.holds(q.Position, o.digit(q.Address, a.index)) }
}

// classes returns the VC that a packet takes in the lower class, in the upper, and where it may
// use either.
func (o *ordered) classes(q Query) (lower, upper, either hdl.Signal) {
	n := (o.vcs + 1) / 2
	lower = o.spread(q.Address, n).Resize(o.vcs)
	if o.vcs == 1 {
		return lower, lower, lower
	}
	return lower, hdl.Cat(hdl.Const(n, 0), o.spread(q.Address, o.vcs-n)), o.spread(q.Address, o.vcs)
}

// twoWayVCs returns the VC on which a packet sets out up an axis, and down it. The datelines are
// router 0 and the one opposite. No shortest path passes through both, so a packet stays on its VC
// to the end of the axis, and both classes are in use all round the ring.
func (o *ordered) twoWayVCs(q Query, a axis) (up, down hdl.Signal) {
	lower, upper, either := o.classes(q)
	if a.longest() == 1 {
		return either, either
	}
	here, there := o.ends(q, a)
	middle := a.size / 2
	// Around each dateline one class is crowded, so a packet that stays there takes the other.
	nearZero := func(x hdl.Signal) hdl.Signal { return x.Below(a.size - a.size/4).Implies(x.Below((a.size + 2) / 4)) }
	either = hdl.Mux(nearZero(here).Eq(nearZero(there)), hdl.Mux(nearZero(here), lower, upper), either)
	passes := func(zero, opposite hdl.Signal) hdl.Signal {
		return hdl.Mux(zero, upper, hdl.Mux(opposite, lower, either))
	}
	return passes(there.Lt(here).And(there.Any()), here.Below(middle).AndNot(there.Below(middle+1))),
		passes(there.Gt(here).And(here.Any()), there.Below(middle).AndNot(here.Below(middle+1)))
}

// oneWayVC returns the VC on which a packet sets out along an axis that has one port. Router 0 is
// the dateline of both classes: a packet that will pass it starts in the lower and changes there.
func (o *ordered) oneWayVC(q Query, a axis) hdl.Signal {
	if !a.wraps {
		return q.sameVC(o.vcs)[a.up]
	}
	here, there := o.ends(q, a)
	lower, _, either := o.classes(q)
	return hdl.Mux(there.Lt(here).And(there.Any()), lower, either)
}

// onwardVC returns the VC on which a packet goes straight on.
func (o *ordered) onwardVC(q Query, a axis) hdl.Signal {
	same := q.sameVC(o.vcs)[a.up]
	if !a.wraps || a.up != a.down {
		return same
	}
	_, upper, _ := o.classes(q)
	return hdl.Mux(a.place.of(q.Position).None(), upper, same)
}

// Illiac routes on an Illiac mesh with at least three routers along each axis, as on a torus. The
// two ways round a row end in different rows, so a tie goes to the way that ends nearer the
// destination, and every path is a shortest one.
func Illiac(g *topo.Graph) Scheme {
	return dimensionOrder(g, func(o *ordered) {
		x, y := o.axes[0], o.axes[1]
		if x.size%2 == 1 {
			return
		}
		opposite := o.number(x.place.width, func(router int) int { return (x.coordinate(router) + x.size/2) % x.size })
		rowsAhead := o.arc(y.size, func(router int) (after, length int) {
			return (router+x.size/2)/x.size + y.size - 1, y.size / 2
		})
		otherwise := o.upwards[x.index]
		o.upwards[x.index] = func(q Query) hdl.Signal {
			tie := o.digit(q.Address, x.index).Eq(opposite.of(q.Position))
			return hdl.Mux(tie, rowsAhead.holds(q.Position, o.digit(q.Address, y.index)), otherwise(q))
		}
	})
}
