// Package service attaches a cell of your own to a fabric: three clients on a
// mesh share an adder that sits at its fourth node.
package service

import (
	"context"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/switches"
)

// Address is the endpoint of the adder. Those below it are the clients.
const Address = 3

// Adder answers each beat with the sum of its packet so far.
type Adder struct {
	Request switches.Ingress // its tdest is who asks
	Reply   switches.Egress  // its tid is who asked
	sum     hdl.Reg[hdl.Signal]
}

// Build passes each beat straight through the adder.
func (a *Adder) Build() {
	in, out := a.Request, a.Reply
	total := a.sum.Q.Add(in.Payload.Data).Named("total")
	a.sum.NextIf(in.Valid.And(out.Ready), hdl.When(in.Last.Not(), total))
	hdl.Drive(out.Valid, in.Valid)
	hdl.Drive(out.Last, in.Last)
	hdl.Drive(out.Payload.Data, total)
	hdl.Drive(out.ID, in.Dest)
	hdl.Drive(in.Ready, out.Ready)
	hdl.Drive(in.Error, hdl.Bool(false))
}

// System is the mesh with the adder inside and the clients' ports outside.
type System struct {
	switches.Endpoints
	mesh  netlist.StreamCell
	adder *Adder
}

// New returns the system.
func New(ctx context.Context) (*System, error) {
	fabric, err := netlist.Plan(ctx, netlist.Description{
		Kind: "mesh", Size: netlist.Size{2, 2}, Width: 16,
		// The adder takes a beat only while it can reply, which the deadlock check must know.
		Forwards: [][2]int{{Address, 0}, {Address, 1}, {Address, 2}},
	})
	if err != nil {
		return nil, err
	}
	mesh, err := fabric.StreamCell()
	if err != nil {
		return nil, err
	}
	format := fabric.Ports().Format
	adder := &Adder{format.Ingress(), format.Egress(), hdl.NewReg(hdl.Bits(format.Data))}
	return &System{format.Endpoints(Address), mesh, adder}, nil
}

// Build wires the mesh to the clients and to the adder.
func (s *System) Build() {
	ports := s.mesh.Streams()
	for client := range Address {
		s.S[client].Feed(ports.S[client])
		s.M[client].Expose(ports.M[client])
	}
	ports.M[Address].Into(s.adder.Request)
	s.adder.Reply.Into(ports.S[Address])
}
