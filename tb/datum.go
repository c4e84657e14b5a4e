package tb

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
)

// datum is an unsigned number of any width. Unlike a big.Int it can be compared
// and be a key, and up to 64 bits it needs no memory of its own.
type datum struct {
	low  uint64
	high string // the other bytes, the most significant first, with no leading zeros
}

func datumOf(x *big.Int) datum {
	return datum{new(big.Int).And(x, ir.Ones(64)).Uint64(), string(new(big.Int).Rsh(x, 64).Bytes())}
}

func (d datum) big() *big.Int {
	x := new(big.Int).SetBytes([]byte(d.high))
	return x.Or(x.Lsh(x, 64), new(big.Int).SetUint64(d.low))
}

func (d datum) String() string { return "0x" + d.big().Text(16) }

// plus returns the low bits of the sum.
func (d datum) plus(e datum, width int) datum {
	if width <= 64 {
		return datum{low: (d.low + e.low) << (64 - width) >> (64 - width)}
	}
	sum := new(big.Int).Add(d.big(), e.big())
	return datumOf(sum.SetBit(sum, width, 0))
}

func (d *dice) datum(width int) datum {
	if width <= 64 {
		return datum{low: d.word() >> (64 - width)}
	}
	return datum{d.word(), string(d.datum(width - 64).big().Bytes())}
}

func readDatum(bus *sim.Bus, lane int) datum {
	if bus.Width <= 64 {
		return datum{low: bus.Get(lane)}
	}
	return datumOf(bus.GetBig(lane))
}

func (d datum) write(bus *sim.Bus, lane int) {
	if bus.Width <= 64 {
		bus.Set(lane, d.low)
	} else {
		bus.SetBig(lane, d.big())
	}
}
