package hdl

// Assertion is a condition that holds at every clock edge outside reset. It
// counts once a field of the cell holds it, and takes that field's name.
type Assertion struct {
	cond    Signal
	assumed bool
	at      *site
}

// Assert states a promise of the cell. The model checks it and proofs prove it.
func Assert(cond Signal) Assertion {
	return Assertion{cond: needBit("Assert", cond), at: here()}
}

// Assume states a duty of the cell's surroundings. A proof of the cell alone
// takes it as given; everywhere else it is checked like an assertion.
func Assume(cond Signal) Assertion {
	return Assertion{cond: needBit("Assume", cond), assumed: true, at: here()}
}
