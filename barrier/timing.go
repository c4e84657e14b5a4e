package barrier

import "github.com/weft-hdl/weft/hdl"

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

// The timer's value in the last cycle of each of the other waits. A join is
// written within p cycles, and is done after the last release that it can miss.
// Clearing takes p cycles, and the pulses reach every cell in 2R more.
func (c Config) deafTime() int  { return 2*c.Radius() + 1 }
func (c Config) joinTime() int  { return c.deafTime() + c.Virtual + 1 }
func (c Config) clearTime() int { return min(c.joinTime(), 4*c.Radius()+c.Virtual-1) }

func (c Config) timerBits() int { return hdl.IndexBits(c.joinTime() + 1) }
