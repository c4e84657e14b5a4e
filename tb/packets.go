package tb

import (
	"fmt"

	"github.com/weft-hdl/weft/netlist"
)

// packetBench drives the AXI4-Stream ports of a fabric.
type packetBench struct {
	*clock
	traffic   Traffic
	ports     netlist.Ports
	multicast bool
	end       int // the cycle from which no packet is created

	arrivals  *arrivals
	senders   *senders
	receivers *receivers
	relays    relays
	board     *scoreboard

	offered, accepted int // flits since the warm-up
	lastDelivery      int // the last cycle in which something came out, or nothing was owed
}

func runPackets(c *clock, f *netlist.Fabric, t Traffic) error {
	b := &packetBench{clock: c, traffic: t, ports: f.Ports(), multicast: f.Description.Multicast, end: t.Cycles}
	if t.Cycles == 0 {
		b.end = endless
	}
	b.board, b.relays = newScoreboard(b), newRelays(b, f.Description.Forwards)
	var err error
	if b.arrivals, err = newArrivals(b); err != nil {
		return err
	}
	b.senders, b.receivers = newSenders(b), newReceivers(b)
	if err := b.reset(); err != nil {
		return err
	}
	err = b.run(f)
	b.report()
	if err == nil && b.end <= t.Warmup {
		return fmt.Errorf("a warm-up of %d cycles outlasts the trace, which ends at cycle %d; lower warmup", t.Warmup, b.end-1)
	}
	return err
}

func (b *packetBench) run(f *netlist.Fabric) error {
	patience, resetAt := patience(f, b.traffic), -1
	if b.traffic.Reset {
		resetAt = b.traffic.Cycles / 2
	}
	for b.result.Errors < maxProblems {
		if b.now == resetAt {
			b.senders.abandon()
			b.receivers.abandon()
			b.relays.abandon()
			b.board.abandon()
			if err := b.reset(); err != nil {
				return err
			}
		}
		if err := b.arrivals.advance(); err != nil {
			return err
		}
		if err := b.exchange(); err != nil {
			return err
		}
		if err := b.tick(); err != nil {
			return err
		}
		switch owed := b.board.owed > 0 || b.senders.active() || b.relays.holding(); {
		case !owed && b.now >= b.end && b.arrivals.done():
			return b.linger()
		case !owed:
			b.lastDelivery = b.now
		case b.now-b.lastDelivery > patience:
			b.reportStuck(f.Network)
			return nil
		}
	}
	return nil
}

// exchange drives the ports for one clock edge, and looks at what passed.
func (b *packetBench) exchange() error {
	b.senders.drive()
	b.receivers.drive()
	if err := b.dev.Step(); err != nil {
		return err
	}
	b.senders.observe()
	b.receivers.observe()
	return nil
}

// linger watches the drained fabric a little longer, for anything sent twice.
func (b *packetBench) linger() error {
	for range 32 {
		if err := b.exchange(); err != nil {
			return err
		}
	}
	b.receivers.checkIdle()
	return nil
}

// measuring reports whether a cycle counts for the statistics.
func (b *packetBench) measuring(cycle int) bool { return cycle >= b.traffic.Warmup && cycle < b.end }

func (b *packetBench) report() {
	r := b.result
	if b.traffic.Cycles == 0 {
		r.Cycles = min(b.end, b.now)
	}
	slots := float64(b.ports.Endpoints) * float64(max(1, min(r.Cycles, b.now)-b.traffic.Warmup))
	r.Offered, r.Accepted = float64(b.offered)/slots, float64(b.accepted)/slots
	r.Saturated = b.arrivals.fellBehind && r.Errors == 0
	b.board.latencies.report(r)
}

func (b *packetBench) problem(format string, args ...any) {
	b.result.problem("cycle %d: %s", b.now, fmt.Sprintf(format, args...))
}
