package hdl

// Stream carries a bundle under the valid/ready handshake. A transfer happens at
// a clock edge where both are set. Valid never waits for Ready, and an offer
// holds, unchanged, until it is taken.
type Stream[T any] struct {
	Valid, Ready Signal
	Data         T
}

// StreamIn declares a stream into the cell.
func StreamIn[T any](layout T) Stream[T] {
	return Stream[T]{Valid: In(Bits(1)), Ready: Out(Bits(1)), Data: In(layout)}
}

// StreamOut declares a stream out of the cell.
func StreamOut[T any](layout T) Stream[T] {
	return Stream[T]{Valid: Out(Bits(1)), Ready: In(Bits(1)), Data: Out(layout)}
}

// Fire is set in the cycles in which a transfer happens.
func (s Stream[T]) Fire() Signal { return s.Valid.And(s.Ready) }

// Offer drives the sender's side of the stream.
func (s Stream[T]) Offer(valid Signal, data T) {
	Drive(s.Valid, valid)
	Drive(s.Data, data)
}

// Connect passes the transfers of src on to dst.
func Connect[T any](dst, src Stream[T]) {
	dst.Offer(src.Valid, src.Data)
	Drive(src.Ready, dst.Ready)
}
