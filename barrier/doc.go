// Package barrier is a medium that synchronises groups of a mesh's nodes, after
// the virtual-multilayer medium of R. V. Bredikhin's thesis (Kursk, 2014).
//
// Every node has one [Cell], wired to its neighbours alone. A [Medium] has n
// physical layers, one wire each way, and each carries p virtual layers in
// turn, so n·p barriers work at once. [Map] fits a program with any number of
// barriers into them.
//
// # Waves
//
// Every p cycles a barrier's wave runs from the corners in to the root, one
// front of cells per cycle. It stays 1 as long as it meets no member that has
// yet to arrive. The root turns it round, and a 1 on the way out releases the
// members. Each direction has a train of pulses beside the data, which tells a
// cell which virtual layer is passing.
//
// # Why no release is early or missed
//
// A member learns of its release a round trip after the wave passed it, and
// until then goes on telling later waves that it has arrived. With R the
// greatest distance from the root, the waves of the 2R+2 cycles after a release
// are therefore stale. Two rules keep them harmless:
//
//   - After a release a cell is deaf until the stale waves have come back, and
//     takes no command until they have passed it going in. So it hears no stale
//     wave, and every wave that carries its next arrival.
//   - A join holds the barrier back for over 2R+2 cycles before it completes. That
//     outlasts the stale waves of a release it just missed, and the ones of an
//     empty layer, and any arrival made afterwards rides a wave that has seen it.
package barrier
