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
	n, ring, layer := c.config.Layers, c.members.Q, c.barrier.Q.Layer
	// Decoding rows and columns apart saves an FPGA a LUT for each layer's select.
	split := (layer.Width() + 1) / 2
	decode := func(index hdl.Signal) hdl.Signal { return hdl.Decode(index, 1<<index.Width()) }
	orClearing := func(mask hdl.Signal) hdl.Signal { return mask.Or(c.clearing.Q.Repeat(mask.Width())) }
	columns := orClearing(decode(layer.Slice(0, split))).Named("columns")
	rows := hdl.When(passing, decode(layer.Slice(split, layer.Width()))).Named("rows")
	cross := func(rows hdl.Signal) hdl.Signal {
		return hdl.Vector(rows.Width(), func(i int) hdl.Signal { return hdl.When(rows.Bit(i), columns) }).Resize(n)
	}

	word := ring.Slice(0, n)
	leaving := cross(orClearing(hdl.When(c.yields.Q.AndNot(c.stays.Q), rows))).Named("leaving")
	joining := cross(hdl.When(c.stays.Q.AndNot(c.yields.Q), rows)).Named("joining")
	c.members.Next(hdl.Cat(ring.Slice(n, ring.Width()), word.AndNot(leaving).Or(joining)))
	return word.AndNot(cross(hdl.When(c.yields.Q, rows))).Named("held")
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
	// A leave ends with its first wave, and so does the arrival of a node that is no member.
	told := passing.And(yields).Named("told")
	quits := told.AndNot(stays.And(member)).Named("quits")
	ends := hdl.AnyOf(released, joined, quits).Named("ends")
	unknown := taken.AndNot(known)

	c.barrier.NextIf(ready, c.config.address(c.ID))
	c.yields.Next(yields.AndNot(ends).Or(start.AndNot(join)))
	c.stays.Next(stays.AndNot(ends).Or(start.AndNot(leave)))
	c.waiting.Next(c.waiting.Q.Or(told).AndNot(ends))
	c.finished.Next(ends.Or(unknown))
	c.refused.Next(quits.And(stays).Or(unknown))

	c.timer.Next(hdl.When(released.Or(start.And(join)).Not(), timer.Plus(1)))
	c.clearing.Next(c.clearing.Q.AndNot(after(c.config.clearTime())))
	c.resting.Next(released.Or(c.resting.Q.AndNot(reached(c.Place.Rest))))
	c.deaf.Next(released.Or(c.deaf.Q.AndNot(after(c.config.deafTime()))))

	hdl.Drive(c.Ready, ready)
	hdl.Drive(c.Done, c.finished.Q)
	hdl.Drive(c.Error, c.refused.Q)
	c.restsIdle = hdl.Assert(c.resting.Q.Implies(yields.Or(stays).Not()))
	c.waitsArrived = hdl.Assert(c.waiting.Q.Implies(yields.And(stays).AndNot(quits)))
}
