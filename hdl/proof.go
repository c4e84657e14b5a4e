package hdl

import "reflect"

// Proof is a cell to give to a prover. Its inputs are free, and it holds another
// cell and asserts what that one promises. Such assertions may need state of
// their own, which here costs the simulation and the hardware nothing.
type Proof struct {
	// Subject says what is proved, with every parameter that matters, such as
	// "FIFO of 4 words". Proofs of one subject are taken to be the same.
	Subject string
	Harness Cell
}

// Provable is a cell that comes with a proof of its kind.
type Provable interface {
	Cell
	// Proof returns a new harness around a new cell, with this one's parameters as far as a prover can bear them.
	Proof() Proof
}

// Proofs returns the distinct proofs of an elaborated cell and of all that it holds.
func Proofs(top Cell) []Proof {
	var proofs []Proof
	seen, subjects := map[Cell]bool{}, map[string]bool{}
	w := walker{unnamed: true, signal: func(*Signal, path) {}}
	w.cell = func(cell Cell, _ path) {
		if ports := portsOf(reflect.ValueOf(cell).Elem()); len(ports) > 0 && ports[0].original != nil {
			cell = ports[0].original
		}
		if seen[cell] {
			return
		}
		seen[cell] = true
		if provable, ok := cell.(Provable); ok {
			if proof := provable.Proof(); !subjects[proof.Subject] {
				subjects[proof.Subject], proofs = true, append(proofs, proof)
			}
		}
		w.fields(reflect.ValueOf(cell).Elem(), path{})
	}
	w.cell(top, path{})
	return proofs
}

// Past returns what a bundle was in the cycle before, and zeros after reset.
func Past[T any](bundle T) T {
	r := NewReg(bundle)
	r.Next(bundle)
	return NameAll("past", r.Q)
}

// Holds is set unless the stream has withdrawn or changed an offer that was not taken.
func (s Stream[T]) Holds() Signal {
	data := Pack(s.Data)
	return Past(s.Valid.AndNot(s.Ready)).Implies(s.Valid.And(data.Eq(Past(data))))
}
