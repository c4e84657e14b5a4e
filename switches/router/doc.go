// Package router is the one router of all direct fabrics. Its radix, routing
// function, virtual channels and switching mode are parameters, in [Config].
// A [Node] is a [Router] with AXI4-Stream ports for its endpoints.
//
// # Headers run ahead of bodies
//
// A flit has a small [Header], which is all that control logic reads, and a wide
// [Body]. The header is routed, wins its output and reaches the next router in
// one cycle. The body does the same a cycle later, so every multiplexer that it
// passes is set by a register. A hop still takes one cycle, but no path leads
// from an arbiter to the width of the data, and each bit of the crossbar is the
// smallest multiplexer that the device has.
//
// # Allocation
//
// A lane is an input VC with its buffer, and a channel is an output VC. Within a
// cycle each channel picks a lane, and stays with it to the packet's last flit;
// each output picks one of its channels that has a flit and a credit; and each
// crossbar input picks one of its lanes that was so chosen. All three go round
// robin, and a loser keeps its place, so nothing starves. An endpoint's output
// is a single channel, which is why packets never interleave there.
//
// # Marks and replies
//
// Circuits, dropping and multicast share one mechanism. A packet's first flit
// may be marked, and is then answered once, backwards along its path: when it has
// reached every destination, or when it has been dropped. Under detours the mark
// only says that the packet may take one.
package router
