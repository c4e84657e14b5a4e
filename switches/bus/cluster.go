package bus

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// letter is the body of a beat among clusters.
type letter struct {
	From, Seat hdl.Signal       // the sender, and the receiver's number within its cluster
	Payload    switches.Payload `hdl:",inline"`
}

// addressed is the body of a beat on its way from a sender to the bridge.
type addressed struct {
	Dest    hdl.Signal
	Payload switches.Payload `hdl:",inline"`
}

type mail = switches.Beat[letter]

// Clusters is the fabric in which each group of endpoints has a local bus,
// bridged to a global medium.
type Clusters struct {
	switches.Endpoints

	seats   int
	cluster []*cluster
	global  *Medium[letter]
}

// NewClusters returns clusters of that many seats; the last takes the endpoints
// that are left. All buses have the policy of sharing, and its Buses are global.
func NewClusters(s switches.Spec, seats int, sharing Sharing) *Clusters {
	c := &Clusters{Endpoints: s.Endpoints(s.Ports), seats: seats}
	c.cluster = hdl.Replicate(newCluster(s, seats, seats, sharing.Policy), s.Ports/seats)
	if rest := s.Ports % seats; rest > 0 {
		c.cluster = append(c.cluster, newCluster(s, seats, rest, sharing.Policy))
	}
	c.global = NewMedium(c.cluster[0].Up.Data.Body, len(c.cluster), len(c.cluster), sharing)
	return c
}

// Build implements hdl.Cell.
func (c *Clusters) Build() {
	for k, local := range c.cluster {
		hdl.Drive(local.Number, hdl.Const(local.Number.Width(), k))
		hdl.Drive(local.First, hdl.Const(local.First.Width(), k*c.seats))
		for i := range local.S {
			c.S[k*c.seats+i].Feed(local.S[i])
			c.M[k*c.seats+i].Expose(local.M[i])
		}
		hdl.Connect(c.global.In[k], local.Up)
		hdl.Connect(local.Down, c.global.Out[k])
	}
}

// cluster is a local bus with its bridge. The bus has two halves: one gathers
// from the senders, the other spreads to the receivers. A local packet holds
// both. One that leaves holds only the first and one that arrives only the
// second, so two clusters that send to each other cannot deadlock.
type cluster struct {
	switches.Endpoints
	Number, First hdl.Signal // of the cluster, and of its first endpoint
	Up, Down      hdl.Stream[mail]

	ports, seats     int
	sender           []*switches.Sender
	gather           *Medium[addressed]
	spread           *Medium[letter]
	leaving, arrived *cells.FIFO[mail]
	stage            [][]*cells.Skid[beat]
}

func newCluster(s switches.Spec, seats, members int, policy cells.Policy) *cluster {
	address, number := hdl.IndexBits(s.Ports), hdl.IndexBits((s.Ports+seats-1)/seats)
	layout := switches.BeatOf(number, letter{hdl.Bits(address), hdl.Bits(hdl.IndexBits(seats)), s.Payload()})
	return &cluster{
		Endpoints: s.Endpoints(members), Number: hdl.In(hdl.Bits(number)), First: hdl.In(hdl.Bits(address)),
		Up: hdl.StreamOut(layout), Down: hdl.StreamIn(layout),
		ports: s.Ports, seats: seats,
		sender:  hdl.Replicate(switches.NewSender(s), members),
		gather:  NewMedium(addressed{hdl.Bits(address), s.Payload()}, members, 1, Sharing{Buses: 1, Policy: policy}),
		spread:  NewMedium(layout.Body, 2, members, Sharing{Buses: 1, Policy: cells.ByTurns}),
		leaving: cells.NewFIFO(layout, s.Depth, s.Storage), arrived: cells.NewFIFO(layout, s.Depth, s.Storage),
		stage: outputStages(s, members),
	}
}

// Build implements hdl.Cell.
func (c *cluster) Build() {
	for i, sender := range c.sender {
		c.S[i].Feed(sender.S)
		sent := sender.Out.Data
		wrapped := switches.Beat[addressed]{Last: sent.Last, Body: addressed{sent.Tag, sent.Body}}
		hdl.Connect(c.gather.In[i], switches.Carrying(sender.Out, wrapped))
	}
	gathered := c.gather.Out[0]
	m := c.address(gathered.Data)
	local := m.Tag.Eq(c.Number).Named("stays")
	seated := func(m mail) mail { return m.Tagged(m.Body.Seat.Resize(hdl.IndexBits(len(c.M)))) }
	c.spread.In[0].Offer(gathered.Valid.And(local), seated(m))
	c.leaving.In.Offer(gathered.Valid.AndNot(local), m)
	hdl.Drive(gathered.Ready, hdl.Mux(local, c.spread.In[0].Ready, c.leaving.In.Ready))

	hdl.Connect(c.Up, c.leaving.Out)
	hdl.Connect(c.arrived.In, c.Down)
	hdl.Connect(c.spread.In[1], switches.Carrying(c.arrived.Out, seated(c.arrived.Out.Data)))
	for i, out := range c.spread.Out {
		delivered := beat{Tag: out.Data.Body.From, Last: out.Data.Last, Body: out.Data.Body.Payload}
		c.M[i].Deliver(cells.Delay(switches.Carrying(out, delivered), c.stage[i]))
	}
}

// address tags a gathered beat with its receiver's cluster.
func (c *cluster) address(b switches.Beat[addressed]) mail {
	dest, seatBits := b.Body.Dest, hdl.IndexBits(c.seats)
	place := dest
	if c.seats != 1<<seatBits {
		place = hdl.Select(dest, hdl.Each(c.ports, func(i int) hdl.Signal {
			return hdl.Const(seatBits+c.Number.Width(), i/c.seats<<seatBits+i%c.seats)
		})...).Named("place")
	}
	from := c.First.Add(b.Tag.Resize(dest.Width()))
	return mail{Tag: place.Slice(seatBits, place.Width()), Last: b.Last, Body: letter{from, place.Slice(0, seatBits), b.Body.Payload}}
}
