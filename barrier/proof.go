package barrier

import (
	"fmt"

	"github.com/weft-hdl/weft/hdl"
)

// Proof is a medium under watch, for a prover to give any commands to. It
// asserts that no release is early: a round's first release finds every member
// waiting, a node being a member from its join's done until its leave is taken.
type Proof struct {
	N []Port

	medium   *Medium
	commands []hdl.Reg[proofCommand] // the last that each node gave
	rounds   []proofRound

	neverEarly, onlyMembers hdl.Assertion
}

type proofCommand struct{ Op, ID hdl.Signal }

// proofRound holds a bit for each node.
type proofRound struct{ members, waiting hdl.Reg[hdl.Signal] }

// NewProof returns the harness for a Config that passes Check. Keep it to a few nodes and barriers.
func NewProof(c Config) *Proof {
	p := &Proof{N: c.Ports(), medium: NewMedium(c)}
	for _, port := range p.N {
		p.commands = append(p.commands, hdl.NewReg(proofCommand{port.Op, port.ID}))
	}
	p.rounds = hdl.Each(c.Barriers(), func(int) proofRound {
		return proofRound{hdl.NewReg(hdl.Bits(c.Nodes())), hdl.NewReg(hdl.Bits(c.Nodes()))}
	})
	return p
}

// Proof implements hdl.Provable. Three nodes with the root at an end, and two virtual
// layers, are the fewest in which stale waves can release a node early in either direction.
func (m *Medium) Proof() hdl.Proof {
	c := Config{Shape: []int{min(m.config.Nodes(), 3)}, Layers: 1, Virtual: min(m.config.Virtual, 2), Corner: true}
	subject := fmt.Sprintf("barrier medium --size %d --layers 1 --virtual %d --root corner", c.Nodes(), c.Virtual)
	return hdl.Proof{Subject: subject, Harness: NewProof(c)}
}

// Build follows the groups and rounds from the ports alone.
func (p *Proof) Build() {
	ports := p.medium.N
	for node, port := range p.N {
		port.Feed(ports[node])
		p.commands[node].NextIf(port.Valid.And(ports[node].Ready), proofCommand{port.Op, port.ID})
	}
	var early, strangers []hdl.Signal
	for id, round := range p.rounds {
		taken := func(op Op) hdl.Signal {
			return hdl.Vector(len(ports), func(n int) hdl.Signal {
				return hdl.AllOf(p.N[n].Valid, ports[n].Ready, p.N[n].Op.Is(int(op)), p.N[n].ID.Is(id))
			})
		}
		done := func(op Op) hdl.Signal {
			return hdl.Vector(len(ports), func(n int) hdl.Signal {
				last := p.commands[n].Q
				return hdl.AllOf(ports[n].Done, ports[n].Error.Not(), last.Op.Is(int(op)), last.ID.Is(id))
			})
		}
		members, waiting, released := round.members.Q.Or(done(Join)), round.waiting.Q, done(Arrive)
		closes := released.And(waiting).Any()
		round.members.Next(members.AndNot(taken(Leave)))
		round.waiting.Next(hdl.When(closes.Not(), waiting).Or(taken(Arrive).And(members)))
		early = append(early, closes.And(members.AndNot(waiting).Any()))
		strangers = append(strangers, released.AndNot(members).Any())
	}
	p.neverEarly = hdl.Assert(hdl.AnyOf(early...).Not())
	p.onlyMembers = hdl.Assert(hdl.AnyOf(strangers...).Not())
}
