package tb

import (
	"math"
	"math/bits"
)

// dice is the wyrand generator. A bench draws a word for every flit, and this
// one inlines to a multiplication where those of math/rand cost a call.
type dice uint64

// newDice returns one of several independent generators for a seed.
func newDice(seed, stream uint64) dice {
	d := dice(seed)
	d = dice(d.word() + stream)
	return dice(d.word())
}

func (d *dice) word() uint64 {
	*d += 0x2d358dccaa6c78a5
	high, low := bits.Mul64(uint64(*d), uint64(*d)^0x8bb84b93962eacc9)
	return high ^ low
}

func (d *dice) fill(words []uint64) {
	state := *d // in a register
	for i := range words {
		words[i] = state.word()
	}
	*d = state
}

func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.word(), uint64(n))
	return int(high)
}

// fraction returns a number above 0 and at most 1.
func (d *dice) fraction() float64 { return float64(d.word()>>11+1) / (1 << 53) }

func (d *dice) chance(p float64) bool { return p > 0 && d.fraction() <= p }

// logSteps holds log2 from 1 to 2, in steps of 1/256 and in units of 2^-32.
var logSteps = func() (steps [257]uint64) {
	for i := range steps {
		steps[i] = uint64(math.Log2(1+float64(i)/256) * (1 << 32))
	}
	return steps
}()

// tosses returns -log2 of a fraction, to five decimals: how long a fair coin
// keeps showing heads, as a real number. It is several times quicker than math.Log.
func (d *dice) tosses() float64 {
	word := d.word() | 1
	zeros := bits.LeadingZeros64(word)
	mantissa := word << (zeros & 63) << 1
	step, between := mantissa>>56, mantissa<<8>>40
	log := logSteps[step] + (logSteps[step+1]-logSteps[step])*between>>24
	return float64(int64(uint64(zeros+1)<<32-log)) / (1 << 32)
}

// odds is a chance in units of 2^-16.
type odds uint16

func oddsOf(p float64) odds { return odds(min(math.Round(p*(1<<16)), math.MaxUint16)) }

// lanes returns 64 trials at once, by working through the binary digits of the chance.
func (d *dice) lanes(o odds) uint64 {
	var hits uint64
	for digit := bits.TrailingZeros16(uint16(o)); digit < 16; digit++ {
		if o>>digit&1 == 1 {
			hits |= d.word()
		} else {
			hits &= d.word()
		}
	}
	return hits
}
