// Package route holds the routing algorithms of direct networks and proves them free of deadlock.
//
// An [Algorithm] is written once, as combinational hardware. Routers are built from that circuit,
// and [NewPlan] evaluates the same circuit for every router and destination, so what is checked is
// what is built.
//
// A packet's destination is recoded once, where it enters the fabric, into an address that is
// cheap to compare: the coordinates of a mesh, say. All routers share one circuit, and each is told
// what it must know of its place by a constant, its position.
package route

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// An Algorithm routes packets on one graph. Its circuits hold no state.
type Algorithm struct {
	Graph *topo.Graph
	VCs   int
	// Adaptive says that a Choice may allow several lanes, so that packets can overtake. Otherwise
	// it allows exactly one, and packets between one pair keep their order.
	Adaptive bool

	PositionBits, AddressBits int
	// Position returns the constant that tells a router its place.
	Position func(router int) *big.Int
	// Address recodes an endpoint's number, of ir.AddrBits(endpoints) bits, into what the packet
	// carries unchanged to its destination. Its result means nothing for a number out of range.
	Address func(endpoint hdl.Signal) hdl.Signal
	// Inject returns a bit for each VC, set for the one on which a packet enters its first router.
	Inject func(position, address hdl.Signal) hdl.Signal
	// Route returns the lanes by which a packet may leave a router. To route a hop ahead, ask with
	// the next router's position and the lane by which the packet will enter it.
	Route func(Query) Choice

	// cut gives links the same name if an adaptive choice only shifts load among them.
	cut func(from topo.Port) topo.Port
}

// A Lane is one VC of one port of a router.
type Lane struct{ Port, VC int }

// A Turn is a way through a router, from an input lane to an output lane.
type Turn struct{ From, To Lane }

// A Query asks where a packet goes next. What is not a signal is fixed when the circuit is built,
// which keeps it small: a packet that travels along a mesh's last axis needs one comparison.
type Query struct {
	Ports             int // of the router, its endpoints' included
	From              Lane
	Position, Address hdl.Signal
}

// A Choice answers a Query. It means nothing for a packet that cannot arrive on the Query's lane.
type Choice struct {
	// Ports has a bit for each port, set for those that the packet may take.
	Ports hdl.Signal
	// Detours is like Ports, for ports to take only while all of those are busy. It has no bits
	// unless the algorithm detours.
	Detours hdl.Signal
	// VCs has a word for each port, with a bit for each VC that the packet may use if it takes that
	// port. An endpoint's port is one channel, held for a whole packet, whichever VC is named.
	VCs []hdl.Signal
}

// Ports returns the number of ports of each router, its endpoints' included.
func Ports(g *topo.Graph) []int {
	ports := make([]int, g.Routers())
	for r := range ports {
		ports[r] = len(g.Out[r])
	}
	for _, at := range g.Endpoints {
		ports[at.Router] = max(ports[at.Router], at.Index+1)
	}
	return ports
}

// A Scheme is a way to route on one graph, with the number of VCs still open.
type Scheme struct {
	// Needs is the fewest VCs that are sure to be safe, and Wants the fewest on which the scheme
	// also keeps its paths short.
	Needs, Wants int
	// With returns the algorithm for any number of VCs. It is the check's part to refuse too few.
	With func(vcs int) Algorithm
}

// only returns the VCs of a Choice in which the same ones serve every port.
func only(vcs hdl.Signal, ports int) []hdl.Signal {
	return hdl.Each(ports, func(int) hdl.Signal { return vcs })
}

// sameVC returns the VCs of a Choice for a packet that stays on its VC.
func (q Query) sameVC(vcs int) []hdl.Signal { return only(hdl.Const(vcs, 1<<q.From.VC), q.Ports) }

// noPorts returns a clear bit for each port.
func (q Query) noPorts() []hdl.Signal { return only(hdl.Bool(false), q.Ports) }

// local returns the endpoint's port, in any graph but a fat tree.
func (q Query) local() int { return q.Ports - 1 }
