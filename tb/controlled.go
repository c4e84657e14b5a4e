package tb

import (
	"math/big"

	"github.com/weft-hdl/weft/netlist"
)

// wordsPerSetting is how many words each output shows under one ctrl word.
const wordsPerSetting = 8

// controlledBench sends random words through random settings of a multistage network.
type controlledBench struct {
	*clock
	dice    dice
	model   stageModel
	latency int
	out     [][]column // by word of lanes
	// in has the words that will be checked, and last those that follow them.
	in [wordsPerSetting + 1][][]column
}

func runControlled(c *clock, f *netlist.Fabric, t Traffic) error {
	b := &controlledBench{clock: c, dice: newDice(t.Seed, 0), model: newStageModel(f.Description)}
	b.latency = (len(b.model.links) - 1) * *f.Description.Pipeline
	for w := range (f.Ports().Endpoints + 63) / 64 {
		b.out = append(b.out, columnsOf(c.dev, w, "out%d_data"))
		for i := range b.in {
			b.in[i] = append(b.in[i], columnsOf(c.dev, w, "in%d_data"))
		}
	}
	r := c.result
	r.Offered, r.Accepted = 1, 1
	r.LatencyMean, r.LatencyP99, r.LatencyMax = float64(b.latency), b.latency, b.latency

	settings, resetDue := 0, t.Reset
	err := c.reset()
	for ; err == nil && c.now < t.Cycles && r.Errors < maxProblems; settings++ {
		err = b.hold(b.dice.bits(c.dev.Bus("ctrl").Width))
		if err == nil && resetDue && c.now >= t.Cycles/2 {
			resetDue, err = false, c.reset()
		}
	}
	r.Facts = []netlist.Fact{{Key: "settings", Value: settings}}
	return err
}

// bits returns a number of that many random bits.
func (d *dice) bits(width int) *big.Int {
	bytes := make([]byte, (width+7)/8)
	for i := range bytes {
		bytes[i] = byte(d.word())
	}
	x := new(big.Int).SetBytes(bytes)
	return x.Rsh(x, uint(8*len(bytes)-width))
}

// hold keeps one setting until some words have passed all stages under it.
func (b *controlledBench) hold(ctrl *big.Int) error {
	b.dev.Bus("ctrl").SetBig(0, ctrl)
	sources := b.model.sources(ctrl)
	for cycle := range b.latency + wordsPerSetting {
		b.send(b.in[min(cycle, wordsPerSetting)])
		if err := b.dev.Step(); err != nil {
			return err
		}
		if cycle >= b.latency {
			b.check(ctrl, sources, b.in[cycle-b.latency])
		}
		if err := b.tick(); err != nil {
			return err
		}
	}
	return nil
}

// send puts a random word on every input.
func (b *controlledBench) send(words [][]column) {
	dice := b.dice
	for _, columns := range words {
		for k := range columns {
			c := &columns[k]
			for lane := range c.lanes[:min(64, c.bus.Lanes)] {
				c.lanes[lane] = dice.word() & c.mask
			}
			c.store()
		}
	}
	b.dice = dice
}

func (b *controlledBench) check(ctrl *big.Int, sources []int, sent [][]column) {
	for w, columns := range b.out {
		for k := range columns {
			c := &columns[k]
			c.load()
			for lane, source := range sources[64*w:][:min(64, len(sources))] {
				if got, want := c.lanes[lane]&c.mask, sent[source/64][k].lanes[source%64]; got != want {
					b.result.problem("cycle %d: under ctrl %.60s, out%d_data has %#x from bit %d, but in%d_data had %#x",
						b.now, "0x"+ctrl.Text(16), 64*w+lane, got, c.low, source, want)
				}
			}
		}
	}
	b.result.Packets += len(sources)
}
