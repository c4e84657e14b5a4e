package netlist_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/topo/perm"
)

// A blockBench drives a distributed crossbar's ports, with sinks that never stall.
type blockBench struct {
	*testing.T
	*sim.Sim
	fabric    *netlist.Fabric
	endpoints int
}

func newBlockBench(t *testing.T, d netlist.Description) blockBench {
	t.Helper()
	d.Kind, d.Width = "blockdesign", 16
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	model, err := sim.Compile(f.Design)
	if err != nil {
		t.Fatal(err)
	}
	return blockBench{t, model.New(), f, f.Ports().Endpoints}
}

func (b blockBench) fact(key string) any {
	facts := b.fabric.Info().Facts
	return facts[slices.IndexFunc(facts, func(f netlist.Fact) bool { return f.Key == key })].Value
}

func (b blockBench) setFaults(bits ...int) {
	mask := new(big.Int)
	for _, bit := range bits {
		mask.SetBit(mask, bit, 1)
	}
	b.Bus("fault").SetBig(0, mask)
}

// send offers, back to back, a packet of two beats along each permutation in turn. It returns
// the first way in which the fabric falls short of moving every beat at once, or "". A pair
// that is cut must be refused instead. Watch is called in every cycle.
func (b blockBench) send(permutations [][]int, cut func(from, to int) bool, watch func()) string {
	latency, beats := 1+2*b.fabric.Description.LinkStages, 2*len(permutations)
	in := func(name string) *sim.Bus { return b.Bus("s%d_" + name) }
	out := func(name string) *sim.Bus { return b.Bus("m%d_axis_" + name) }
	bit := map[bool]uint64{true: 1}
	for cycle := range beats + latency {
		for e := range b.endpoints {
			out("tready").Set(e, 1)
			in("axis_tvalid").Set(e, bit[cycle < beats])
			in("axis_tlast").Set(e, uint64(cycle%2))
			in("axis_tdata").Set(e, uint64(e<<8|cycle%256))
			in("axis_tdest").Set(e, uint64(permutations[cycle/2%len(permutations)][e]*(1-cycle%2)))
		}
		watch()
		if err := b.Step(); err != nil {
			return err.Error()
		}
		for from := 0; from < b.endpoints && cycle >= latency; from++ {
			sent := cycle - latency
			to := permutations[sent/2][from]
			got := []uint64{in("axis_tready").Get(from), in("error").Get(from), out("tvalid").Get(to),
				out("tid").Get(to), out("tlast").Get(to), out("tdata").Get(to)}
			want := []uint64{1, 0, 1, uint64(from), uint64(sent % 2), uint64(from<<8 | sent%256)}
			if cut != nil && cut(from, to) {
				got, want = got[:3], []uint64{1, bit[sent%2 == 0], 0}
			}
			if !slices.Equal(got, want) {
				return fmt.Sprintf("cycle %d, %d to %d: ready, error, valid, id, last and data are %v, want %v", cycle, from, to, got, want)
			}
		}
	}
	return ""
}

// everyPair returns the shifts, which between them join every pair.
func (b blockBench) everyPair() (shifts [][]int) {
	for by := range b.endpoints {
		shifts = append(shifts, perm.Shift(b.endpoints, by))
	}
	return shifts
}

func TestBlockDesignCarriesEveryPermutationOfSevenAtFullRate(t *testing.T) {
	all := [][]int{{}}
	for next := range 7 {
		var longer [][]int
		for _, p := range all {
			for at := range next + 1 {
				longer = append(longer, slices.Insert(slices.Clone(p), at, next))
			}
		}
		all = longer
	}
	b := newBlockBench(t, netlist.Description{Radix: 3})
	if problem := b.send(all, nil, func() {}); problem != "" || len(all) != 5040 {
		t.Errorf("of %d permutations: %s", len(all), problem)
	}
	if b.send([][]int{{0, 0, 2, 3, 4, 5, 6}}, nil, func() {}) == "" {
		t.Error("two senders to one endpoint passed for a permutation")
	}
}

func TestBlockDesignsAndCascadesRunAtFullRate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, d := range []netlist.Description{
		{Radix: 2}, {Radix: 2, Paths: 2}, {Radix: 3, Paths: 2}, {Radix: 7}, {Radix: 6, Paths: 2, Depth: 3}, {Radix: 6, Paths: 4, Depth: 128},
		{Offsets: []int{2, 0, 1}}, {Radix: 4, LinkStages: 2}, {Radix: 3, Levels: 3}, {Radix: 4, Levels: 2},
	} {
		b := newBlockBench(t, d)
		permutations := b.everyPair()
		for range 50 {
			permutations = append(permutations, random.Perm(b.endpoints))
		}
		if problem := b.send(permutations, nil, func() {}); problem != "" {
			t.Errorf("%s: %s", b.fabric.Command("sim"), problem)
		}
	}
}

// linkActivity returns the signals that show traffic on the link of each bit of fault.
func (b blockBench) linkActivity() map[int][]ir.Place {
	radix, bitOf := b.fabric.Description.Radix, map[[2]int]int{}
	if b.fabric.Description.Levels == 1 {
		for s := range b.endpoints {
			for k, offset := range b.fact("offsets").([]int) {
				bitOf[[2]int{s, (s - offset + b.endpoints) % b.endpoints}] = s*radix + k
			}
		}
	} else {
		for line := range strings.Lines(netlist.Fact{Value: b.fact("fault_bits")}.Text()) {
			var bit, s, endpoint int
			if _, err := fmt.Sscanf(line, "bit %d; switch %d; endpoint %d", &bit, &s, &endpoint); err != nil {
				b.Fatal(err)
			}
			bitOf[[2]int{s, endpoint}] = bit
		}
	}
	activity := map[int][]ir.Place{}
	for _, wire := range b.fabric.Drawing().Wires {
		activity[bitOf[[2]int{wire.To - b.endpoints, wire.From}]] = wire.Activity(b.fabric.Design)
	}
	return activity
}

func TestBlockDesignRoutesRoundFaults(t *testing.T) {
	for _, c := range []struct {
		netlist.Description
		stride int // between the sets of faults that are tried
	}{{netlist.Description{Radix: 4, Paths: 2}, 1}, {netlist.Description{Radix: 5, Paths: 3}, 1}, {netlist.Description{Radix: 5, Paths: 2, Levels: 2}, 7}} {
		b := newBlockBench(t, c.Description)
		activity := b.linkActivity()
		var parts [][]int // each link, and each whole switch
		for s := range b.fact("switches").(int) {
			var links []int
			for k := range c.Radix {
				parts, links = append(parts, []int{s*c.Radix + k}), append(links, s*c.Radix+k)
			}
			parts = append(parts, links)
		}
		sets := parts
		if c.Paths == 3 {
			for i, part := range parts {
				for _, other := range parts[:i] {
					sets = append(sets, slices.Concat(part, other))
				}
			}
		}
		for i := 0; i < len(sets); i += c.stride {
			b.setFaults(sets[i]...)
			problem := b.send(b.everyPair(), nil, func() {
				for _, bit := range sets[i] {
					if slices.ContainsFunc(activity[bit], func(p ir.Place) bool { return b.At(p) == 1 }) {
						t.Fatalf("%s: link %d is used with faults %v", b.fabric.Command("sim"), bit, sets[i])
					}
				}
			})
			if problem != "" {
				t.Fatalf("%s with faults %v: %s", b.fabric.Command("sim"), sets[i], problem)
			}
		}
	}
}

// Offsets 0 1 2 4 put endpoints 0 and 1 on switches 1 and 2. One lost link each parts them.
func TestBlockDesignRefusesAPairThatFaultsHaveCutApart(t *testing.T) {
	b := newBlockBench(t, netlist.Description{Offsets: []int{0, 1, 2, 4}, Paths: 2})
	b.setFaults(1*4+1, 2*4+1)
	if problem := b.send([][]int{{1, 0, 3, 2, 5, 4, 6}}, func(from, to int) bool { return from+to == 1 }, func() {}); problem != "" {
		t.Error(problem)
	}
}

func TestBlockDesignKeepsAPacketOnItsPathWhenFaultsChange(t *testing.T) {
	b := newBlockBench(t, netlist.Description{Radix: 4, Paths: 2})
	random := rand.New(rand.NewPCG(1, 2))
	if problem := b.send(slices.Repeat(b.everyPair(), 20), nil, func() { b.setFaults(random.IntN(28)) }); problem != "" {
		t.Error(problem)
	}
}

func TestBlockDesignRouteNamesTheLinksThatTheHardwareUses(t *testing.T) {
	for _, d := range []netlist.Description{{Radix: 6, Paths: 2}, {Radix: 3, Levels: 2}} {
		b := newBlockBench(t, d)
		wires := b.fabric.Drawing().Wires
		for _, shift := range b.everyPair() {
			var request netlist.RouteRequest
			for from, to := range shift {
				request.Pairs = append(request.Pairs, netlist.Pair{from, to})
			}
			routes, err := b.fabric.Route(request)
			if err != nil {
				t.Fatal(err)
			}
			var used []int
			b.send([][]int{shift}, nil, func() {
				for i, wire := range wires {
					if slices.ContainsFunc(wire.Activity(b.fabric.Design), func(p ir.Place) bool { return b.At(p) == 1 }) {
						used = append(used, i)
					}
				}
			})
			set := func(list []int) []int { return slices.Compact(slices.Sorted(slices.Values(list))) }
			if got, want := set(slices.Concat(routes.Marks.Paths...)), set(used); !slices.Equal(got, want) {
				t.Fatalf("%+v, %v: route marks links %v, and the hardware uses %v", d, shift, got, want)
			}
		}
	}
}

func TestBlockDesignInfo(t *testing.T) {
	var reports int
	ctx := netlist.WithProgress(context.Background(), func(netlist.Progress) { reports++ })
	f, err := netlist.Plan(ctx, netlist.Description{Kind: "blockdesign", Radix: 7})
	if err != nil {
		t.Fatal(err)
	}
	b := blockBench{fabric: f}
	got := fmt.Sprint(f.Info().Endpoints, f.Info().Links, b.fact("offsets"), b.fact("delta"), b.fact("optimal"), reports > 0)
	if want := "39 273 [0 1 2 4 13 18 33] 4 true true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBlockDesignRefusals(t *testing.T) {
	for want, d := range map[string]netlist.Description{
		"needs a radix": {}, "use 2 to 256": {Radix: 1}, "use 1 to 3": {Radix: 3, Paths: 4}, "use 1 level": {Radix: 4, Paths: 2, Levels: 2},
		"as many offsets": {Radix: 4, Offsets: []int{0, 1, 3}}, "make no design": {Offsets: []int{0, 1, 2, 3}},
		"remove one": {Offsets: []int{0, 1, 3}, Exhaustive: true}, "size means nothing": {Radix: 3, Size: netlist.Size{7}},
	} {
		d.Kind = "blockdesign"
		if _, err := netlist.Plan(t.Context(), d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", d, err, want)
		}
	}
}
