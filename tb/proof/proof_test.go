package proof_test

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb/proof"
	"github.com/weft-hdl/weft/tb/yosys"
)

// ample is never used up, so that no verdict depends on the machine's speed.
var ample = yosys.Effort{Induction: time.Hour}

var word = hdl.Bits(8)

// own returns the claim of a cell's own harness.
func own(t *testing.T, cell hdl.Cell) proof.Claim {
	t.Helper()
	claims, err := proof.OfCells(cell)
	if err != nil {
		t.Fatal(err)
	}
	return claims[0]
}

// streams returns the claim about a fabric's ports.
func streams(t *testing.T, d netlist.Description) proof.Claim {
	t.Helper()
	claims, err := proof.OfFabric(t.Context(), d, false)
	if err != nil {
		t.Fatal(err)
	}
	return claims[len(claims)-1]
}

// routerCell returns the claim of the first of a mesh's cells whose subject starts so.
func routerCell(t *testing.T, flags, subject string) proof.Claim {
	t.Helper()
	d, err := netlist.FromWords("mesh --size 3" + flags)
	if err != nil {
		t.Fatal(err)
	}
	claims, err := proof.OfFabric(t.Context(), d, false)
	if err != nil {
		t.Fatal(err)
	}
	return claims[slices.IndexFunc(claims, func(c proof.Claim) bool { return strings.HasPrefix(c.Subject, "router "+subject) })]
}

func medium() hdl.Cell {
	return barrier.NewMedium(barrier.Config{Shape: []int{3}, Layers: 1, Virtual: 1, Corner: true})
}

var crossbar = netlist.Description{Kind: "crossbar", Size: netlist.Size{2}}

func TestCellsAreProvedByInduction(t *testing.T) {
	claims := []proof.Claim{streams(t, crossbar), streams(t, netlist.Description{Kind: "omega", Size: netlist.Size{16}})}
	for _, cell := range []hdl.Cell{
		cells.NewFIFO(word, 1, cells.LUTRAM), cells.NewFIFO(word, 2, cells.Registers), cells.NewFIFO(word, 4, cells.LUTRAM),
		cells.NewFIFO(word, 3, cells.BlockRAM), cells.NewSkid(word), cells.NewLookahead(word, 1, 3, cells.LUTRAM),
		cells.NewLookahead(word, 1, 1, cells.LUTRAM), cells.NewLookahead(word, 1, 2, cells.LUTRAM),
		cells.NewCredits(4), cells.NewCredits(3), cells.NewLock(3, cells.ByTurns), medium(),
		cells.NewBooking(5, cells.ByTurns, false), cells.NewBooking(5, cells.ByTurns, true), cells.NewBooking(3, cells.BySlots, false),
		cells.ByTurns(1), cells.ByTurns(5), cells.ByPriority(3), cells.BySlots(3), cells.ByLeastRecent(4), cells.ByArrival(4),
	} {
		claims = append(claims, own(t, cell))
	}
	for _, flags := range []string{
		"", " --target ice40 --depth 2", " --switching store-forward --max-packet 3 --depth 3", " --conflict drop --max-packet 2",
	} {
		claims = append(claims, routerCell(t, flags, "input"), routerCell(t, flags, "output VC for 2"))
	}
	results, err := proof.Check(t.Context(), claims, ample)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if r.Outcome != yosys.Proved {
			t.Errorf("%s: %s: %s in cycle %d", r.Subject, r.Property, r.Outcome, r.Cycles)
		}
	}
	if len(results) < 2*len(claims) {
		t.Errorf("only %d properties in %d claims", len(results), len(claims))
	}
}

// A fault changes the modules whose names end alike.
type fault struct {
	module string
	change func(m *ir.Module) bool
}

func constant(m *ir.Module, width int, value int64) ir.ID {
	return m.Add(ir.Node{Op: ir.Const, Width: width, Value: new(big.Int).And(big.NewInt(value), ir.Ones(width))})
}

// stuck has a register take one value at every clock edge.
func stuck(module, register string, value int64) fault {
	return fault{module, func(m *ir.Module) bool {
		i := slices.IndexFunc(m.Regs, func(r ir.Reg) bool { return r.Name == register })
		if i >= 0 {
			m.Regs[i].Next, m.Regs[i].Enable = constant(m, m.Nodes[m.Regs[i].Q].Width, value), ir.None
		}
		return i >= 0
	}}
}

// tied gives an output one value.
func tied(module, port string, value int64) fault {
	return fault{module, func(m *ir.Module) bool {
		i := slices.IndexFunc(m.Ports, func(p ir.Port) bool { return p.Name == port })
		if i >= 0 {
			m.Ports[i].Node = constant(m, m.Ports[i].Width, value)
		}
		return i >= 0
	}}
}

func (f fault) plant(t *testing.T, design *ir.Design) {
	t.Helper()
	planted := false
	for _, m := range design.Modules {
		planted = strings.Contains(m.Name, "_"+f.module) && f.change(m) || planted
	}
	if !planted {
		t.Fatalf("there is nothing to break in a module %s", f.module)
	}
}

func TestEachPropertyFailsOnAPlantedFault(t *testing.T) {
	fifo := func() proof.Claim { return own(t, cells.NewFIFO(word, 4, cells.LUTRAM)) }
	arbiter := func() proof.Claim { return own(t, cells.ByTurns(3)) }
	credits := func() proof.Claim { return own(t, cells.NewCredits(2)) }
	for _, c := range []struct {
		claim      proof.Claim
		fault      fault
		properties string
	}{
		{fifo(), stuck("fifo", "filled", 0), "loses_nothing"},
		{fifo(), stuck("fifo", "filled", 1), "invents_nothing"},
		{fifo(), stuck("fifo", "write", 0), "keeps_order offer_holds"},
		{fifo(), stuck("fifo", "room", 1), "takes_its_depth"},
		{arbiter(), tied("round_robin", "grant", 3), "grants_one"},
		{arbiter(), tied("round_robin", "grant", 0), "never_idles"},
		{arbiter(), stuck("round_robin", "winner", 0), "starves_none"},
		{own(t, cells.NewLock(2, cells.ByTurns)), stuck("lock", "locked", 0), "holds_until_done"},
		{own(t, cells.NewBooking(3, cells.ByTurns, false)), stuck("booking", "latest", 0), "starves_none names_its_holder"},
		{credits(), stuck("credits", "used", 0), "credits_are_conserved buffer_never_overflows"},
		{credits(), tied("credits", "available", 0), "no_credit_is_idle"},
		{streams(t, netlist.Description{Kind: "bus", Size: netlist.Size{2}}), stuck("lock", "locked", 0), "offers_hold packets_do_not_interleave"},
		{routerCell(t, "", "input"), stuck("flit_buffer", "write", 0), "keeps_order keeps_slots_apart"},
		{routerCell(t, "", "output VC for 2"), stuck("channel", "held", 0), "packets_do_not_interleave"},
		{routerCell(t, "", "output VC for 2"), stuck("channel", "owner", 0), "starves_none"},
		{routerCell(t, "", "output VC for 2"), tied("credits", "available", 1), "sends_only_on_credit"},
		{own(t, medium()), stuck("barrier_cell", "deaf", 0), "never_early"},
	} {
		c.fault.plant(t, c.claim.Design)
		for property := range strings.FieldsSeq(c.properties) {
			v, err := yosys.Prove(t.Context(), proof.Only(c.claim.Design, property), ample)
			if err != nil {
				t.Fatal(err)
			}
			if v.Outcome != yosys.Failed || !slices.Equal(v.Broken, []string{property}) || !bytes.Contains(v.Waveform, []byte("aresetn")) {
				t.Errorf("%s: %s: %s at %v, with %d bytes of waveform", c.claim.Subject, property, v.Outcome, v.Broken, len(v.Waveform))
			}
		}
	}
}

func TestAFalsePropertyDoesNotSpoilTheOthers(t *testing.T) {
	claim := own(t, cells.ByTurns(3))
	stuck("round_robin", "winner", 0).plant(t, claim.Design)
	results, err := proof.Check(t.Context(), []proof.Claim{claim}, ample)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if r.Holds() == (r.Property == "starves_none") {
			t.Errorf("%s: %s", r.Property, r.Outcome)
		}
	}
}

func TestEveryKindHasASmallStandIn(t *testing.T) {
	for _, kind := range netlist.Kinds() {
		d, err := netlist.FromWords(kind.Name + " " + kind.Example)
		if err != nil {
			t.Fatal(err)
		}
		f, err := netlist.Plan(t.Context(), d)
		if err != nil {
			t.Fatal(err)
		}
		if f.Ports().Protocol != netlist.Packets {
			continue
		}
		claim := streams(t, d)
		if bits := claim.Design.StateBits(); bits > 3000 || !slices.Contains(proof.Properties(claim.Design), "offers_hold") {
			t.Errorf("%s: %s has %d bits of state", kind.Name, claim.Subject, bits)
		}
	}
}
