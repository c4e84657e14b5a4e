package barrier

import "github.com/weft-hdl/weft/hdl"

// Cell is one node's part of a medium. It takes a command when Ready is set and
// pulses Done when that completes. All its outputs come from registers.
type Cell struct {
	Port
	Place Place

	Farther []Wave // coming in; all ones and no pulse where there is no neighbour
	Nearer  []Wave // going out; all zeros where there is none
	Inward  Wave   // to every nearer neighbour
	Outward Wave   // to every farther one

	config  Config
	in, out front
	// members holds a word of layers for each virtual layer. It turns with the
	// inward waves, so the word that is needed is always the lowest.
	members hdl.Reg[hdl.Signal]

	// An arrival both yields and stays, a join only stays, a leave only yields.
	yields  hdl.Reg[hdl.Signal] // the node does not hold the barrier back
	stays   hdl.Reg[hdl.Signal] // the node is a member after the command
	waiting hdl.Reg[hdl.Signal] // the arrival is a member's, and on its way
	barrier hdl.Reg[address]

	timer    hdl.Reg[hdl.Signal] // cycles since reset, a release or the start of a join
	clearing hdl.Reg[hdl.Signal] // members is being emptied, and the pulses are spreading
	resting  hdl.Reg[hdl.Signal] // stale waves have yet to pass going in
	deaf     hdl.Reg[hdl.Signal] // stale waves have yet to pass going out

	finished, refused hdl.Reg[hdl.Signal]

	restsIdle, waitsArrived hdl.Assertion
}

// Place tells a cell where it is. Each input is a constant.
type Place struct {
	Root   hdl.Signal // the waves turn round here, and the outward pulses start
	Corner hdl.Signal // no neighbour is farther, so the inward pulses start here
	Echo   hdl.Signal // the outward phase at which they do
	Rest   hdl.Signal // the timer's value in the last cycle of rest
}

// place returns the constants of a cell at some distance from the root.
func (c Config) place(distance int, corner bool) Place {
	p, roundTrip := c.Virtual, 2*distance+2
	return Place{
		Root:   hdl.Bool(distance == 0),
		Corner: hdl.Bool(corner),
		Echo:   hdl.Const(hdl.IndexBits(p), p-1-roundTrip%p),
		Rest:   hdl.Const(c.timerBits(), max(0, 2*c.Radius()-roundTrip)),
	}
}

// The timer's value in the last cycle of each of the other waits.
func (c Config) deafTime() int  { return 2*c.Radius() + 1 }
func (c Config) joinTime() int  { return c.deafTime() + c.Virtual + 1 }
func (c Config) clearTime() int { return min(c.joinTime(), 4*c.Radius()+c.Virtual-1) }

func (c Config) timerBits() int { return hdl.IndexBits(c.joinTime() + 1) }

func newCell(c Config) *Cell {
	outward, axes := c.headings()
	input := func(int) Wave { return hdl.In(c.waveLayout()) }
	flag := func() hdl.Reg[hdl.Signal] { return hdl.NewReg(hdl.Bits(1)) }
	return &Cell{
		Port: c.port(), Place: hdl.In(c.place(0, false)),
		Farther: hdl.Each(len(outward), input), Nearer: hdl.Each(len(axes), input),
		Inward: hdl.Out(c.waveLayout()), Outward: hdl.Out(c.waveLayout()),

		config: c, in: c.newFront(), out: c.newFront(),
		members: hdl.NewDataReg(hdl.Bits(c.Barriers())),
		yields:  flag(), stays: flag(), waiting: flag(), barrier: hdl.NewDataReg(c.addressLayout()),
		timer:    hdl.NewReg(hdl.Bits(c.timerBits())),
		clearing: hdl.NewRegInit(hdl.Bool(true)), resting: flag(), deaf: flag(),
		finished: flag(), refused: flag(),
	}
}

// ModuleName names the Verilog module.
func (*Cell) ModuleName() string { return "barrier_cell" }

// Build relates the ports and the state.
func (c *Cell) Build() {
	passing := c.in.phase.Q.Eq(c.barrier.Q.Virtual).Named("passing")
	member := c.inLayer(c.members.Q.Slice(0, c.config.Layers)).Named("member")
	c.relay(c.turnMembers(passing))
	c.control(passing, member)
}

// inLayer returns the bit of the command's physical layer.
func (c *Cell) inLayer(layers hdl.Signal) hdl.Signal { return layers.Index(c.barrier.Q.Layer) }

// turnMembers turns the ring by a word, rewriting the bit of a join or a leave
// as it passes, and returns the layers that the node holds back.
func (c *Cell) turnMembers(passing hdl.Signal) hdl.Signal {
	n, ring := c.config.Layers, c.members.Q
	word := ring.Slice(0, n)
	written := c.layerIf(passing.And(c.yields.Q.Xor(c.stays.Q))).Named("written")
	c.members.Next(hdl.Cat(ring.Slice(n, ring.Width()), word.AndNot(written).Or(hdl.When(c.stays.Q, written))))
	return word.AndNot(c.layerIf(passing.And(c.yields.Q))).Named("held")
}

// layerIf returns a mask of the command's layer if a condition holds, and of
// all layers while clearing. It decodes rows and columns apart, so that on an
// FPGA a layer needs no LUT for its own select.
func (c *Cell) layerIf(condition hdl.Signal) hdl.Signal {
	layer := c.barrier.Q.Layer
	split := (layer.Width() + 1) / 2
	orAll := func(s hdl.Signal) hdl.Signal { return s.Or(c.clearing.Q.Repeat(s.Width())) }
	columns := orAll(hdl.Decode(layer.Slice(0, split), 1<<split))
	rows := orAll(hdl.When(condition, hdl.Decode(layer.Slice(split, layer.Width()), 1<<(layer.Width()-split))))
	return hdl.Vector(rows.Width(), func(i int) hdl.Signal { return hdl.When(rows.Bit(i), columns) }).Resize(c.config.Layers)
}

// relay passes the waves of both directions on.
func (c *Cell) relay(held hdl.Signal) {
	p, locked := c.config.Virtual, c.clearing.Q.Not()
	gathered := hdl.AllOf(append(layersOf(c.Farther), held.Not())...)
	echo := c.Place.Corner.And(c.out.phase.Q.Eq(c.Place.Echo)).Named("echo")
	hdl.Drive(c.Inward, c.in.relay(gathered, echo, c.Farther, p, locked))

	spread := hdl.AnyOf(append(layersOf(c.Nearer), hdl.When(c.Place.Root, c.in.layers.Q))...)
	beat := c.Place.Root.And(c.out.phase.Q.Is(p - 1)).Named("beat")
	hdl.Drive(c.Outward, c.out.relay(spread, beat, c.Nearer, p, locked))
}

// control takes commands, and decides when they complete.
func (c *Cell) control(passing, member hdl.Signal) {
	yields, stays, timer := c.yields.Q, c.stays.Q, c.timer.Q
	// Counting up, the timer first has all of a value's bits set when it equals it.
	reached := func(value hdl.Signal) hdl.Signal { return value.Implies(timer).All() }
	after := func(cycles int) hdl.Signal { return reached(hdl.Const(timer.Width(), cycles)) }

	ready := hdl.AnyOf(yields, stays, c.resting.Q, c.clearing.Q).Not()
	taken := c.Valid.And(ready).Named("taken")
	known := c.ID.Below(c.config.Barriers()).And(c.Op.Below(int(Leave) + 1)).Named("known")
	start, join, leave := taken.And(known), c.Op.Bit(0), c.Op.Bit(1)

	returning := c.out.phase.Q.Eq(c.barrier.Q.Virtual).And(c.inLayer(c.out.layers.Q))
	released := c.waiting.Q.AndNot(c.deaf.Q).And(returning).Named("released")
	joined := stays.AndNot(yields).And(after(c.config.joinTime())).Named("joined")
	left := passing.And(yields).AndNot(stays).Named("left")
	arrives := passing.And(yields).And(stays).Named("arrives")
	stranger := arrives.AndNot(member).Named("stranger")
	refused := stranger.Or(taken.AndNot(known))
	ends := hdl.AnyOf(released, joined, left, stranger).Named("ends")

	c.barrier.NextIf(ready, c.config.address(c.ID))
	c.yields.Next(yields.AndNot(ends).Or(start.AndNot(join)))
	c.stays.Next(stays.AndNot(ends).Or(start.AndNot(leave)))
	c.waiting.Next(c.waiting.Q.Or(arrives).AndNot(ends))
	c.finished.Next(ends.Or(refused))
	c.refused.Next(refused)

	c.timer.Next(hdl.When(released.Or(start.And(join)).Not(), timer.Plus(1)))
	c.clearing.Next(c.clearing.Q.AndNot(after(c.config.clearTime())))
	c.resting.Next(released.Or(c.resting.Q.AndNot(reached(c.Place.Rest))))
	c.deaf.Next(released.Or(c.deaf.Q.AndNot(after(c.config.deafTime()))))

	hdl.Drive(c.Ready, ready)
	hdl.Drive(c.Done, c.finished.Q)
	hdl.Drive(c.Error, c.refused.Q)
	c.restsIdle = hdl.Assert(c.resting.Q.Implies(yields.Or(stays).Not()))
	c.waitsArrived = hdl.Assert(c.waiting.Q.Implies(yields.And(stays).AndNot(stranger)))
}
