package bus

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

type beat = switches.Beat[switches.Payload]

// Bus is the fabric in which all endpoints share one medium.
type Bus struct {
	switches.Endpoints

	sender []*switches.Sender
	medium *Medium[switches.Payload]
	stage  [][]*cells.Skid[beat]
}

// New returns a bus. Its arbitration is that of sharing.
func New(s switches.Spec, sharing Sharing) *Bus {
	b := &Bus{
		Endpoints: s.Endpoints(s.Ports),
		sender:    hdl.Replicate(switches.NewSender(s), s.Ports),
		medium:    NewMedium(s.Payload(), s.Ports, s.Ports, sharing),
	}
	b.stage = outputStages(s, s.Ports)
	return b
}

func outputStages(s switches.Spec, outputs int) [][]*cells.Skid[beat] {
	layout := switches.BeatOf(hdl.IndexBits(s.Ports), s.Payload())
	all := hdl.Replicate(cells.NewSkid(layout), outputs*s.Stages)
	return hdl.Each(outputs, func(o int) []*cells.Skid[beat] { return all[o*s.Stages:][:s.Stages] })
}

// Build implements hdl.Cell.
func (b *Bus) Build() {
	for i, sender := range b.sender {
		b.S[i].Feed(sender.S)
		hdl.Connect(b.medium.In[i], sender.Out)
		b.M[i].Deliver(cells.Delay(b.medium.Out[i], b.stage[i]))
	}
}
