package tb

import (
	"iter"
	"math/bits"

	"github.com/weft-hdl/weft/hdl/sim"
)

// column is up to 64 bits of a bus in 64 lanes, held as a word for each lane.
type column struct {
	bus       *sim.Bus
	low, word int
	mask      uint64
	lanes     [64]uint64
}

// columnsOf splits one word of lanes of the named buses, leaving out those that are absent.
func columnsOf(dev Device, word int, names ...string) []column {
	var columns []column
	for _, name := range names {
		bus := dev.Bus(name)
		for low := 0; bus != nil && low < bus.Width; low += 64 {
			columns = append(columns, column{bus: bus, low: low, word: word, mask: ^uint64(0) >> max(0, low+64-bus.Width)})
		}
	}
	return columns
}

func payloadColumns(dev Device, word int, side string) []column {
	return columnsOf(dev, word, side+"%d_axis_tdata", side+"%d_axis_tkeep", side+"%d_axis_tuser")
}

func (c *column) load()  { c.bus.Load(c.low, c.word, &c.lanes) }
func (c *column) store() { c.bus.Store(c.low, c.word, &c.lanes) }

// lanesOf yields each endpoint in word w of a set, with its bit.
func lanesOf(set uint64, w int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		for set != 0 && yield(64*w+bits.TrailingZeros64(set)&63, set&-set) {
			set &= set - 1
		}
	}
}

// mix adds a word to the checksum of a packet. Any change to one word changes the sum.
func mix(sum, word uint64) uint64 { return bits.RotateLeft64((sum^word)*0x9e3779b97f4a7c15, 29) + 1 }
