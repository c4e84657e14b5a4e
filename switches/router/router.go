package router

import (
	"cmp"
	"iter"
	"slices"

	"github.com/weft-hdl/weft/hdl"
)

// Router moves flits from the links in In to those in Out, which are numbered by port.
type Router struct {
	Place
	In, Out []Link

	config   *Config
	lane     [][]*lane    // by port and VC; nil where no turn starts
	channel  [][]*channel // by port and VC; nil where no turn ends
	input    []*input
	output   []*output // by port
	stage    [][]*linkStage
	crossing []crossing             `hdl:"-"`
	chosen   map[Channel]hdl.Signal `hdl:"-"` // its port has picked it, so it has a flit to send
}

// crossing is a turn, with its place among those of its lane and its channel.
type crossing struct {
	Turn
	ofLane, ofChannel int
	input             int        // of the crossbar
	rank              int        // of the lane among those of that input
	granted           hdl.Signal // its channel has picked its lane
}

// New returns a router. The configuration must not change afterwards.
func New(c *Config) *Router {
	r := &Router{Place: hdl.In(c.place()), config: c, chosen: map[Channel]hdl.Signal{}}
	r.In, r.Out = c.Links()
	return r
}

// Links declares the ports of a router.
func (c *Config) Links() (in, out []Link) {
	for port := range c.Local {
		in, out = append(in, c.linkIn(false)), append(out, c.linkOut(c.Local[port]))
	}
	return in, out
}

// Build implements hdl.Cell.
func (r *Router) Build() {
	r.addLanes()
	r.addChannels()
	r.addInputs()
	r.addOutputs()
	r.allocate()
}

func (r *Router) laneOf(x crossing) *lane       { return r.lane[x.In.Port][x.In.VC] }
func (r *Router) channelOf(x crossing) *channel { return r.channel[x.Out.Port][x.Out.VC] }

// addLanes lists the crossings, and makes a lane for each input VC that starts one.
func (r *Router) addLanes() {
	c := r.config
	turns, enables := map[Channel][]Turn{}, map[Channel][]hdl.Signal{}
	optional := r.Turns.Split()
	r.crossing = make([]crossing, 0, len(c.Turns))
	for _, turn := range c.Turns {
		r.crossing = append(r.crossing, crossing{Turn: turn, ofLane: len(turns[turn.In])})
		turns[turn.In] = append(turns[turn.In], turn)
		if turn.Optional {
			enables[turn.In], optional = append(enables[turn.In], optional[0]), optional[1:]
		}
	}
	slices.SortStableFunc(r.crossing, func(a, b crossing) int {
		return cmp.Or(a.In.Port-b.In.Port, a.In.VC-b.In.VC)
	})
	for port, link := range r.In {
		r.lane = append(r.lane, make([]*lane, c.VCs))
		back := make([]Feedback, c.VCs)
		for vc := range c.VCs {
			at := Channel{port, vc}
			if turns[at] == nil {
				back[vc] = hdl.Zero(c.feedback(1))
				continue
			}
			l := newLane(c, turns[at])
			hdl.Drive(l.Place, Place{r.Position, hdl.Cat(enables[at]...)})
			hdl.Drive(l.Push, link.Valid.Bit(vc))
			hdl.Drive(l.In, link.Header)
			r.lane[port][vc], back[vc] = l, l.Feedback
		}
		hdl.Drive(link.Feedback, sideBySide(back))
	}
}

// addChannels makes a channel for each output VC that ends a turn, and shows it its lanes.
func (r *Router) addChannels() {
	wants := map[Channel][]hdl.Signal{}
	for i, x := range r.crossing {
		r.crossing[i].ofChannel = len(wants[x.Out])
		wants[x.Out] = append(wants[x.Out], r.laneOf(x).Want.Bit(x.ofLane))
	}
	type shape struct {
		local bool
		lanes int
	}
	channels := stock[shape, *channel]{}
	for port, local := range r.config.Local {
		r.channel = append(r.channel, hdl.Each(r.Out[port].Valid.Width(), func(vc int) *channel {
			want := wants[Channel{port, vc}]
			if want == nil {
				return nil
			}
			ch := channels.take(shape{local, len(want)}, func() *channel { return newChannel(r.config, local, len(want)) })
			hdl.Drive(ch.Want, hdl.Cat(want...))
			return ch
		}))
	}
	for i, x := range r.crossing {
		r.crossing[i].granted = r.channelOf(x).Grant.Bit(x.ofChannel)
	}
	if hdl.WidthOf(r.config.channelState(1)) == 0 {
		return
	}
	for turns := range r.byLane() {
		hdl.Drive(r.laneOf(turns[0]).Channel, sideBySide(hdl.Each(len(turns), func(t int) channelState {
			return bitOf(r.channelOf(turns[t]).Lane, turns[t].ofChannel)
		})))
	}
}

// byLane yields the crossings of each lane.
func (r *Router) byLane() iter.Seq[[]crossing] {
	return func(yield func([]crossing) bool) {
		for rest := r.crossing; len(rest) > 0; {
			turns := rest[:r.laneOf(rest[0]).Want.Width()]
			if rest = rest[len(turns):]; !yield(turns) {
				return
			}
		}
	}
}

// addInputs groups the lanes into crossbar inputs: those of a port, or with speedup each alone.
func (r *Router) addInputs() {
	type seat struct{ input, rank int }
	seats, inputs := map[*lane]seat{}, stock[int, *input]{}
	for port, lanes := range r.lane {
		share := r.config.VCs
		if r.config.Speedup {
			share = 1
		}
		for group := range slices.Chunk(present(lanes), share) {
			for rank, l := range group {
				seats[l] = seat{len(r.input), rank}
			}
			in := inputs.take(len(group), func() *input { return newInput(r.config, len(group)) })
			in.connect(group, r.In[port].Body)
			r.input = append(r.input, in)
		}
	}
	for i, x := range r.crossing {
		at := seats[r.laneOf(x)]
		r.crossing[i].input, r.crossing[i].rank = at.input, at.rank
	}
}

// addOutputs gives each port its column of the crossbar, with the inputs that have a turn to it.
func (r *Router) addOutputs() {
	c := r.config
	byPort := make([][]crossing, len(r.Out))
	for _, x := range r.crossing {
		byPort[x.Out.Port] = append(byPort[x.Out.Port], x)
	}
	outputs := stock[outputShape, *output]{}
	r.output, r.stage = make([]*output, len(r.Out)), make([][]*linkStage, len(r.Out))
	for port, link := range r.Out {
		if byPort[port] == nil {
			hdl.Drive(link.Flit, hdl.Zero(link.Flit))
			continue
		}
		if !c.Local[port] && c.LinkStages > 0 {
			r.stage[port] = hdl.Replicate(newLinkStage(c), c.LinkStages)
			for _, stage := range slices.Backward(r.stage[port]) {
				Join(link, stage.Out)
				link = stage.In
			}
		}
		r.addOutput(outputs, port, link, byPort[port])
	}
}
