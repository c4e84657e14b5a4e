package tb

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist"
)

// patience is how long a sound fabric may owe packets and deliver no beat. A
// packet may be stored whole at each of its hops, and each link may be crossed
// four times: by the end of one circuit, and the next one's probe, answer and data.
func patience(f *netlist.Fabric, t Traffic) int {
	d := f.Description
	perHop := 4*(2+d.LinkStages) + 2*d.MaxPacket
	return t.slowed(1000 + f.Ports().Endpoints*perHop)
}

// slowed stretches a number of cycles by the stalls and pauses.
func (t Traffic) slowed(cycles int) int {
	return int(min(float64(cycles)/(1-t.Pause)/(1-t.Stall), endless))
}

// reportStuck tells a deadlock, in which senders are held up or the packets'
// ways form a cycle, from packets that went in whole and may as well be lost.
func (b *packetBench) reportStuck(network netlist.Network) {
	var stuck []string
	var ways []netlist.Pair
	for source, p := range b.senders.each {
		if b.senders.words[source>>6].offering>>(source&63)&1 == 1 {
			stuck = append(stuck, fmt.Sprintf("%d to %v at beat %d", source, p.dests, p.sent))
			if !b.senders.isBad(&p.packet) {
				ways = append(ways, netlist.Pair{source, p.dests[0]})
			}
		}
	}
	blocked := len(stuck) > 0
	for source, flights := range b.board.inFlight {
		for _, f := range flights {
			stuck = append(stuck, fmt.Sprintf("%d to %d from cycle %d", source, f.dest, f.entered))
			ways = append(ways, netlist.Pair{source, int(f.dest)})
		}
		if b.senders.each[source].errorsDue > 0 {
			stuck = append(stuck, fmt.Sprintf("a pulse of s%d_error", source))
		}
	}
	const shown = 8
	if len(stuck) > shown {
		stuck = slices.Replace(stuck, shown, len(stuck), fmt.Sprintf("and %d more", len(stuck)-shown))
	}
	list := strings.Join(stuck, ", ")

	var cycle error
	if n, ok := network.(netlist.Deadlocker); ok {
		cycle = n.WaitCycle(ways)
	}
	switch b.result.Deadlocked = blocked || cycle != nil; {
	case cycle != nil:
		b.result.problem("%v\nnothing has come out since cycle %d; waiting: %s", cycle, b.lastDelivery, list)
	case blocked:
		b.result.problem("deadlock: nothing has come out since cycle %d, though sinks are ready; waiting: %s", b.lastDelivery, list)
	default:
		b.result.problem("lost or stuck: nothing has come out since cycle %d, and these never arrived: %s", b.lastDelivery, list)
	}
}
