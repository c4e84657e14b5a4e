package barrier

import "github.com/weft-hdl/weft/hdl"

// Wave is what a cell shows its neighbours in one direction.
type Wave struct {
	Layers hdl.Signal // a bit for each physical layer
	Pulse  hdl.Signal // set once in p cycles: the neighbour's next virtual layer is 0
}

func (c Config) waveLayout() Wave { return Wave{hdl.Bits(c.Layers), hdl.Bits(min(c.Virtual-1, 1))} }

// front is a cell's share of the waves of one direction.
type front struct {
	layers    hdl.Reg[hdl.Signal]
	phase     hdl.Reg[hdl.Signal] // the virtual layer that is passing
	phaseKept hdl.Assertion
}

func (c Config) newFront() front {
	return front{layers: hdl.NewDataReg(hdl.Bits(c.Layers)), phase: hdl.NewReg(c.addressLayout().Virtual)}
}

// relay takes in a wave and returns it a cycle later. Only a pulse, from a
// neighbour or from the cell as the train's source, restarts the phase.
func (f *front) relay(layers, source hdl.Signal, from []Wave, period int, locked hdl.Signal) Wave {
	f.layers.Next(layers)
	if period == 1 {
		return Wave{Layers: f.layers.Q}
	}
	pulse := source
	for _, w := range from {
		pulse = pulse.Or(w.Pulse)
	}
	f.phase.Next(hdl.When(pulse.Not(), f.phase.Q.Plus(1)))
	f.phaseKept = hdl.Assert(locked.Implies(pulse.Eq(f.phase.Q.Is(period - 1))))
	return Wave{f.layers.Q, f.phase.Q.None()}
}

func layersOf(waves []Wave) []hdl.Signal {
	return hdl.Each(len(waves), func(i int) hdl.Signal { return waves[i].Layers })
}
