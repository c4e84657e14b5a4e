package route

import (
	"fmt"
	"math/big"
	"math/bits"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// probe is a cell that holds nothing but a function of a position and an address.
type probe struct {
	Position, Address hdl.Signal
	Answers           []hdl.Signal
	values            []hdl.Signal `hdl:"-"`
}

func (p *probe) Build() { hdl.Drive(p.Answers, p.values) }

// A function is a probe in gates.
type function struct {
	*gate.Graph
	position, address []gate.Lit
	answers           [][]gate.Lit
}

func lower(positionBits, addressBits int, f func(position, address hdl.Signal) []hdl.Signal) (*function, error) {
	p := &probe{Position: hdl.In(hdl.Bits(positionBits)), Address: hdl.In(hdl.Bits(addressBits))}
	p.values = f(p.Position, p.Address)
	p.Answers = hdl.Out(p.values)
	design, err := hdl.Elaborate("routing", p)
	if err != nil {
		return nil, err
	}
	flat := gate.Flatten(design.Top(), nil)
	bitsOf := func(s hdl.Signal) []gate.Lit {
		if place, ok := s.Place(design); ok {
			return flat.Root.Bits(place.Node)
		}
		return nil
	}
	return &function{flat.Graph, bitsOf(p.Position), bitsOf(p.Address),
		hdl.Each(len(p.Answers), func(i int) []gate.Lit { return bitsOf(p.Answers[i]) })}, nil
}

// A batch holds up to 64 addresses: a word for each of their bits, and in it a bit for each of them.
type batch []uint64

func newBatch(addresses []int, width int) batch {
	b := make(batch, width)
	for i, address := range addresses {
		for bit := range b {
			b[bit] |= uint64(address>>bit&1) << i
		}
	}
	return b
}

// eval returns a word for each gate. It reuses the storage of values.
func (f *function) eval(values []uint64, position *big.Int, addresses batch) []uint64 {
	values = append(values[:0], make([]uint64, len(f.Gates))...)
	for w, word := range position.Bits() {
		for ; word != 0; word &= word - 1 {
			values[f.position[w*bits.UintSize+bits.TrailingZeros(uint(word))].Gate()] = ^uint64(0)
		}
	}
	for i, leaf := range f.address {
		values[leaf.Gate()] = addresses[i]
	}
	f.Eval(values)
	return values
}

func (a Algorithm) numberBits() int { return ir.AddrBits(len(a.Graph.Endpoints)) }

// addresses evaluates Address for every endpoint.
func (a Algorithm) addresses() ([]int, error) {
	f, err := lower(0, a.numberBits(), func(_, number hdl.Signal) []hdl.Signal {
		return []hdl.Signal{sized(a.Address(number), a.AddressBits)}
	})
	if err != nil {
		return nil, err
	}
	addresses, owner := hdl.Each(len(a.Graph.Endpoints), itself), map[int]int{}
	var values []uint64
	for first := 0; first < len(addresses); first += 64 {
		some := addresses[first:min(first+64, len(addresses))]
		values = f.eval(values, new(big.Int), newBatch(some, a.numberBits()))
		for i, e := range some {
			some[i] = 0
			for bit, l := range f.answers[0] {
				some[i] |= int(l.In(values)>>i&1) << bit
			}
			if other, taken := owner[some[i]]; taken {
				return nil, fmt.Errorf("the routing gives endpoints %d and %d the same address", other, e)
			}
			owner[some[i]] = e
		}
	}
	return addresses, nil
}

// sized makes it a mistake in the design for a signal to have another width.
func sized(s hdl.Signal, width int) hdl.Signal { return s.And(hdl.Ones(width)) }

// A circuit is the algorithm in gates, for the routers that have one number of ports.
type circuit struct {
	*function
	ports  int
	inject []gate.Lit
	moves  []move // sorted by input lane
	first  []int  // the index of each input lane's first move, and one more
}

// A move is a turn that the circuit does not rule out by its very shape.
type move struct {
	Turn
	port, vc gate.Lit // it is open to a packet for which both are set
	detour   bool
}

func (a Algorithm) circuit(ports int) (*circuit, error) {
	lanes := hdl.Each(ports*a.VCs, a.lane)
	f, err := lower(a.PositionBits, a.AddressBits, func(position, address hdl.Signal) []hdl.Signal {
		answers := hdl.Each(len(lanes), func(i int) hdl.Signal {
			c := a.Route(Query{ports, lanes[i], position, address})
			return hdl.Cat(sized(c.Ports, ports), c.Detours.Resize(ports), sized(hdl.Cat(c.VCs...), len(lanes)))
		})
		return append(answers, sized(a.Inject(position, address), a.VCs))
	})
	if err != nil {
		return nil, err
	}
	c := &circuit{function: f, ports: ports, inject: f.answers[len(lanes)], first: []int{0}}
	for i, from := range lanes {
		ways, vcs := f.answers[i][:2*ports], f.answers[i][2*ports:]
		for way, open := range ways {
			for vc := range a.VCs {
				to := Lane{way % ports, vc}
				if usable := vcs[a.index(to)]; open != gate.False && usable != gate.False {
					c.moves = append(c.moves, move{Turn{from, to}, open, usable, way >= ports})
				}
			}
		}
		c.first = append(c.first, len(c.moves))
	}
	return c, nil
}

// index numbers the lanes of a router, and lane is its inverse.
func (a Algorithm) index(l Lane) int    { return l.Port*a.VCs + l.VC }
func (a Algorithm) lane(index int) Lane { return Lane{index / a.VCs, index % a.VCs} }
