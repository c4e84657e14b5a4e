package tb

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

// wordsPerSetting is how many words each output shows under one ctrl word.
const wordsPerSetting = 8

// controlledBench sends random words through random settings of a multistage
// network. For each setting, every input gets a long random key, and in cycle t
// it sends the key's bits from t up. The keys are turned into planes once, so
// that a cycle only copies and compares.
type controlledBench struct {
	*clock
	dice          dice
	model         *stageModel
	latency       int
	ctrl, in, out *sim.Bus

	batch      []uint64     // 64 settings: a word for each bit of ctrl
	sources    [][64]uint64 // by output and setting
	number     int          // of the present setting in the batch
	setting    []uint64     // its bits, a word each
	keys       []uint64     // 64 bits of each input's
	sent, owed [][]uint64   // the keys' planes at the inputs and the outputs, by word of lanes
	shown      []uint64
}

func runControlled(c *clock, f *netlist.Fabric, t Traffic) error {
	b := &controlledBench{
		clock: c, dice: newDice(t.Seed, 0), model: newStageModel(f.Description),
		ctrl: c.dev.Bus("ctrl"), in: c.dev.Bus("in%d_data"), out: c.dev.Bus("out%d_data"),
	}
	b.latency = len(b.model.stages) * *f.Description.Pipeline
	b.setting, b.keys, b.shown = make([]uint64, b.ctrl.Width), make([]uint64, 64*b.in.Words()), make([]uint64, b.in.Width)
	b.batch, b.sources = make([]uint64, b.ctrl.Width), make([][64]uint64, b.out.Lanes)
	keyBits := (b.in.Width + b.latency + wordsPerSetting + 63) &^ 63
	for range b.in.Words() {
		b.sent, b.owed = append(b.sent, make([]uint64, keyBits)), append(b.owed, make([]uint64, keyBits))
	}
	r := c.result
	r.Offered, r.Accepted = 1, 1
	r.LatencyMean, r.LatencyP99, r.LatencyMax = float64(b.latency), b.latency, b.latency

	settings, resetDue := 0, t.Reset
	err := c.reset()
	for ; err == nil && c.now < t.Cycles && r.Errors < maxProblems; settings++ {
		b.drawSetting(settings % 64)
		b.drawKeys()
		if err = b.hold(); err == nil && resetDue && c.now >= t.Cycles/2 {
			resetDue, err = false, c.reset()
		}
	}
	r.Facts = []netlist.Fact{{Key: "settings", Value: settings}}
	return err
}

func (b *controlledBench) drawSetting(number int) {
	if b.number = number; number == 0 {
		b.dice.fill(b.batch)
		b.model.trace(b.batch, b.sources)
	}
	setting := b.setting[:len(b.batch)]
	for i, word := range b.batch {
		setting[i] = word >> (number & 63) & 1
	}
	b.ctrl.SetPlanes(0, 0, setting)
}

func (b *controlledBench) drawKeys() {
	for low := 0; low < len(b.sent[0]); low += 64 {
		b.dice.fill(b.keys[:b.in.Lanes])
		for w := range b.sent {
			var arriving [64]uint64
			for lane := range min(64, b.in.Lanes) {
				arriving[lane] = b.keys[b.sources[64*w+lane][b.number]]
			}
			sim.Transpose((*[64]uint64)(b.sent[w][low:]), (*[64]uint64)(b.keys[64*w:]))
			sim.Transpose((*[64]uint64)(b.owed[w][low:]), &arriving)
		}
	}
}

// hold keeps the setting until some words have passed all stages under it.
func (b *controlledBench) hold() error {
	for cycle := range b.latency + wordsPerSetting {
		for w, planes := range b.sent {
			b.in.SetPlanes(0, w, planes[cycle:][:b.in.Width])
		}
		if err := b.dev.Step(); err != nil {
			return err
		}
		if cycle >= b.latency {
			b.check(cycle - b.latency)
		}
		if err := b.tick(); err != nil {
			return err
		}
	}
	return nil
}

// check compares the outputs with what was sent in a cycle of the setting.
func (b *controlledBench) check(cycle int) {
	for w, planes := range b.owed {
		b.out.Planes(0, w, b.shown)
		want, wrong := planes[cycle:][:len(b.shown)], uint64(0)
		for bit, got := range b.shown {
			wrong |= got ^ want[bit]
		}
		for lane := range lanesOf(wrong, 0) {
			b.result.problem("cycle %d: under ctrl %.60s, out%d_data is %.60s, but in%d_data was %.60s",
				b.now, hexOf(b.setting, 0), 64*w+lane, hexOf(b.shown, lane), b.sources[64*w+lane][b.number], hexOf(want, lane))
		}
	}
	b.result.Packets += len(b.sources)
}

func hexOf(planes []uint64, lane int) string {
	value := new(big.Int)
	for bit, plane := range planes {
		value.SetBit(value, bit, uint(plane>>lane&1))
	}
	return "0x" + value.Text(16)
}
