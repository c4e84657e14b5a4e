package tb

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb/trace"
)

// Workload is traffic as flags and files ask for it. What it leaves out keeps
// the default of the job at hand.
type Workload struct {
	Pattern string   `key:"traffic" arg:"PATTERN" help:"uniform (the default), hotspot:3,7, transpose, tornado, neighbor, randperm, bitcomp, bitrev, shuffle or another interconnection function"`
	Load    *float64 `key:"load" arg:"RATE" min:"0" max:"1" help:"offered flits per endpoint per cycle (default: 0.1; cosim 0.3)"`
	Packet  Lengths  `key:"packet" arg:"FLITS" help:"a packet's length, or a range such as 1-16 (default: 4; cosim 1-12)"`
	Cycles  int      `key:"cycles" min:"1" max:"1e12" help:"cycles to run, the warm-up included and the drain not (default: 10000; cosim 5000)"`
	Warmup  *int     `key:"warmup" min:"0" max:"1e12" help:"cycles at the start that the statistics leave out (default: a tenth; cosim none)"`
	Seed    *uint64  `key:"seed" help:"the same seed gives the same traffic (default: 1)"`
	Stall   *float64 `key:"stall" arg:"SHARE" min:"0" max:"1" help:"share of cycles in which a sink is not ready"`
	Pause   *float64 `key:"pause" arg:"SHARE" min:"0" max:"1" help:"share of cycles in which a sender waits within a packet"`
	BadDest *float64 `key:"bad-dest" arg:"SHARE" min:"0" max:"1" help:"share of packets sent to an endpoint that does not exist"`
	Reset   *bool    `key:"reset" help:"reset the fabric in mid-run"`
	Groups  int      `key:"groups" min:"1" max:"4096" help:"barrier medium: groups that synchronise at once"`
	Churn   *float64 `key:"churn" arg:"SHARE" min:"0" max:"1" help:"barrier medium: share of commands that join or leave a group (default: 0; cosim 0.3)"`
	Trace   string   `key:"trace" arg:"FILE" help:"replay a CSV file with the columns cycle,src,dst,flits"`
}

// workloadKeys lists what each bench reads besides cycles, seed and, for a barrier medium, what shapes its groups.
var workloadKeys = map[netlist.Protocol][]string{
	netlist.Packets:    {"traffic", "load", "packet", "warmup", "stall", "pause", "bad-dest", "reset", "trace"},
	netlist.Controlled: {"reset"},
	netlist.Combining:  {"traffic", "load", "warmup", "stall", "reset"},
	netlist.Barriers:   {"warmup", "reset"},
}

// Over returns base, Clean or Rough, with what the workload sets. It refuses
// keys that would change nothing on the fabric, and opens the trace if there
// is one, which then serves one run.
func (w Workload) Over(base Traffic, f *netlist.Fabric) (Traffic, error) {
	t := base
	problems := w.check(f)
	t.Pattern, t.Groups = cmp.Or(w.Pattern, t.Pattern), cmp.Or(w.Groups, t.Groups)
	t.MinFlits, t.MaxFlits = cmp.Or(w.Packet.Min, t.MinFlits), cmp.Or(w.Packet.Max, t.MaxFlits)
	if w.Cycles > 0 {
		t.Cycles, t.Warmup = w.Cycles, t.Warmup*w.Cycles/max(t.Cycles, 1)
	}
	if w.Trace != "" {
		var err error
		t.Trace, err = OpenTrace(w.Trace, f.Ports().Endpoints)
		t.Cycles, t.Warmup, t.Reset, problems = w.Cycles, 0, false, multierror.Append(problems, err)
	}
	override(&t.Load, w.Load)
	override(&t.Warmup, w.Warmup)
	override(&t.Seed, w.Seed)
	override(&t.Stall, w.Stall)
	override(&t.Pause, w.Pause)
	override(&t.BadDest, w.BadDest)
	override(&t.Churn, w.Churn)
	override(&t.Reset, w.Reset)
	if problems.ErrorOrNil() != nil {
		return t, problems
	}
	return t, t.Check()
}

func override[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func (w Workload) check(f *netlist.Fabric) *multierror.Error {
	ports, multicast := f.Ports(), f.Description.Multicast
	var problems *multierror.Error
	for _, key := range keys.Used(&w) {
		var err error
		switch {
		case key == "cycles" || key == "seed":
		case key == "groups" || key == "churn" || key == "bad-dest" && ports.Protocol == netlist.Barriers:
			if ports.Medium == nil {
				err = fmt.Errorf("%s means nothing without a barrier medium; remove it", key)
			} else if ports.Medium.Mapping != nil {
				err = fmt.Errorf("%s means nothing with a program, which gives every command; remove one of them", key)
			}
		case !slices.Contains(workloadKeys[ports.Protocol], key):
			err = fmt.Errorf("%s means nothing for a fabric that carries no packets; remove it", key)
		case w.Trace != "" && slices.Contains([]string{"traffic", "load", "packet", "bad-dest"}, key):
			err = fmt.Errorf("%s means nothing with a trace, which lists every packet; remove one of them", key)
		case key == "reset" && *w.Reset && w.Trace != "" && w.Cycles == 0:
			err = errors.New("reset comes in mid-run, so with a trace it needs cycles")
		case key == "bad-dest" && *w.BadDest > 0 && ports.Protocol == netlist.Packets && 1<<ports.Format.Dest == ports.Endpoints && !multicast:
			err = fmt.Errorf("bad-dest changes nothing, as every tdest names one of the %d endpoints; remove it", ports.Endpoints)
		}
		problems = multierror.Append(problems, err)
	}
	return problems
}

// MaxFlits is the limit on the length of a packet that a bench sends.
const MaxFlits = trace.MaxFlits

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
