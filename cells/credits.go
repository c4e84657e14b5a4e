package cells

import "github.com/weft-hdl/weft/hdl"

// Credits tracks, at the sender, the slots in use in a buffer at the far end of
// a link. Spend takes one, and may be set only while Available is. Refund frees
// one for the next cycle.
type Credits struct {
	Spend, Refund   hdl.Signal
	Available, Used hdl.Signal

	slots int
	used  hdl.Reg[hdl.Signal]

	neverOverspent, neverOverpaid hdl.Assertion
}

// NewCredits returns the counter for a buffer of that many slots.
func NewCredits(slots int) *Credits {
	bit, count := hdl.Bits(1), hdl.Bits(hdl.IndexBits(slots+1))
	return &Credits{
		Spend: hdl.In(bit), Refund: hdl.In(bit), Available: hdl.Out(bit), Used: hdl.Out(count),
		slots: slots, used: hdl.NewReg(count),
	}
}

// Build implements hdl.Cell.
func (c *Credits) Build() {
	available := Reached(c.used.Q, c.slots).Not()
	c.used.Next(UpDown(c.used.Q, c.Spend, c.Refund))
	hdl.Drive(c.Available, available)
	hdl.Drive(c.Used, c.used.Q)
	c.neverOverspent = hdl.Assume(c.Spend.Implies(available))
	c.neverOverpaid = hdl.Assume(c.Refund.Implies(c.used.Q.Any()))
}

// UpDown returns count + up - down, for two bits. Only the last gate depends on up, so it may come late.
func UpDown(count, up, down hdl.Signal) hdl.Signal {
	carries := hdl.Vector(count.Width(), func(i int) hdl.Signal {
		return count.Slice(0, i).Xor(down.Repeat(i)).All()
	})
	return count.Xor(hdl.When(up.Xor(down), carries))
}

// Reached is set if a count that never passes a limit has reached it.
func Reached(count hdl.Signal, limit int) hdl.Signal {
	var ones []hdl.Signal
	for i := range count.Width() {
		if limit>>i&1 == 1 {
			ones = append(ones, count.Bit(i))
		}
	}
	return hdl.AllOf(ones...)
}
