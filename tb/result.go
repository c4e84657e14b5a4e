package tb

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/weft-hdl/weft/netlist"
)

// Result is what a run measured and found. Rates are in flits per endpoint per
// cycle, and like the latencies leave out the warm-up.
type Result struct {
	Cycles      int     `json:"cycles"`
	DrainCycles int     `json:"drain_cycles"`
	Offered     float64 `json:"offered"`
	Accepted    float64 `json:"accepted"`
	Packets     int     `json:"packets"` // delivered in the whole run
	LatencyMean float64 `json:"latency_mean"`
	LatencyP99  int     `json:"latency_p99"`
	LatencyMax  int     `json:"latency_max"`
	// Saturated says that the fabric kept moving but fell behind the load, so
	// that latency depends on the length of the run.
	Saturated  bool `json:"saturated"`
	Deadlocked bool `json:"deadlocked,omitempty"`

	Errors          int            `json:"errors"`
	Problems        []string       `json:"problems,omitempty"` // the first few errors
	CyclesPerSecond float64        `json:"cycles_per_second"`
	Facts           []netlist.Fact `json:"-"` // particular to the protocol
}

// maxProblems is how many errors a bench looks at before it gives up.
const maxProblems = 10

func (r *Result) problem(format string, args ...any) {
	if r.Errors++; r.Errors <= maxProblems {
		r.Problems = append(r.Problems, fmt.Sprintf(format, args...))
	}
}

// Err returns the problems as one error, or nil if there were none.
func (r *Result) Err() error {
	if r.Errors == 0 {
		return nil
	}
	return errors.New(strings.Join(r.Problems, "\n"))
}

// latencies is a histogram. It is exact up to 4,096 cycles and keeps 12 leading
// bits above, so that its size does not grow with the run.
type latencies struct {
	counts     []int
	total, sum int
	worst      int
}

const exactBits = 12

func (l *latencies) add(latency int) {
	dropped := max(0, bits.Len(uint(latency))-exactBits)
	bucket := dropped<<exactBits | latency>>dropped
	if bucket >= len(l.counts) {
		l.counts = append(l.counts, make([]int, bucket+1-len(l.counts))...)
	}
	l.counts[bucket]++
	l.total++
	l.sum += latency
	l.worst = max(l.worst, latency)
}

func (l *latencies) report(r *Result) {
	r.LatencyMean, r.LatencyMax = float64(l.sum)/float64(max(l.total, 1)), l.worst
	seen := 0
	for bucket, count := range l.counts {
		if seen += count; seen*100 >= l.total*99 {
			r.LatencyP99 = min((bucket%(1<<exactBits)+1)<<(bucket>>exactBits)-1, l.worst)
			return
		}
	}
}
