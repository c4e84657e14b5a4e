package tb

import (
	"fmt"
	"regexp"

	"github.com/weft-hdl/weft/netlist/keys"
)

// Workload is traffic as flags and files ask for it. What it leaves out keeps
// the default of the job at hand.
type Workload struct {
	Pattern string   `key:"traffic" arg:"PATTERN" help:"uniform (the default), hotspot:3,7, transpose, tornado, neighbor, randperm, bitcomp, bitrev, shuffle or another interconnection function"`
	Load    *float64 `key:"load" min:"0" max:"1" help:"offered flits per endpoint per cycle"`
	Packet  Lengths  `key:"packet" arg:"FLITS" help:"a packet's length, or a range such as 1-16 (default: 4)"`
	Cycles  int      `key:"cycles" min:"1" max:"1e12" help:"cycles to run, the warm-up included and the drain not"`
	Warmup  *int     `key:"warmup" min:"0" max:"1e12" help:"cycles at the start that the statistics leave out"`
	Seed    *uint64  `key:"seed" help:"the same seed gives the same traffic"`
	Stall   *float64 `key:"stall" min:"0" max:"1" help:"share of cycles in which a sink is not ready"`
	Pause   *float64 `key:"pause" min:"0" max:"1" help:"share of cycles in which a sender waits within a packet"`
	BadDest *float64 `key:"bad-dest" min:"0" max:"1" help:"share of packets sent to an endpoint that does not exist"`
	Reset   *bool    `key:"reset" help:"reset the fabric in mid-run"`
	Groups  int      `key:"groups" min:"1" max:"4096" help:"barrier medium: groups that synchronise at once"`
	Trace   string   `key:"trace" arg:"FILE" help:"replay a CSV file with the columns cycle,src,dst,flits"`
}

// MaxFlits is the limit on the length of a packet that a bench sends.
const MaxFlits = 1 << 20

// Lengths is a range of packet lengths, in flits.
type Lengths struct{ Min, Max int }

var rangeMark = regexp.MustCompile(`\b\s*(-|–|\.\.|:)\s*`)

// UnmarshalText reads a length such as 4, or a range such as 1-16.
func (l *Lengths) UnmarshalText(text []byte) error {
	var ends []int
	for _, part := range rangeMark.Split(string(text), 2) {
		x, err := keys.Number(part)
		if err != nil || !x.IsInt() {
			return fmt.Errorf("%.40q is neither a number of flits nor a range such as 1-16", text)
		}
		flits, _ := x.Float64()
		if flits < 1 || flits > MaxFlits {
			return fmt.Errorf("%.40s is out of range; a packet has 1 to %s flits", text, keys.Grouped(MaxFlits))
		}
		ends = append(ends, int(flits))
	}
	*l = Lengths{ends[0], ends[len(ends)-1]}
	if l.Min > l.Max {
		return fmt.Errorf("%.40s runs backwards; write %d-%d", text, l.Max, l.Min)
	}
	return nil
}

// String returns the lengths as UnmarshalText reads them.
func (l Lengths) String() string {
	if l.Min == l.Max {
		return fmt.Sprint(l.Min)
	}
	return fmt.Sprintf("%d-%d", l.Min, l.Max)
}
