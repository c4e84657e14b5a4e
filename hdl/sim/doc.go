// Package sim is the Go model: a cycle-exact simulator of any [ir.Design].
//
// A fabric is hundreds of copies of a few cells, and the model evaluates the
// copies side by side. Bit k of a machine word belongs to instance k, so one
// AND serves 64 routers and one AVX2 AND serves 256.
//
// [Compile] works in these parts:
//
//   - Pooling (pool.go). Instances of a module that is worth it form a pool, a
//     lane each. Everything else is flattened into the pool above it. Each pool
//     is lowered to gates once, by package gate. The lanes of a multistage
//     network are put in the order that makes its wires cheap (stages.go).
//   - Wires (wire.go). Every bit that enters a pool is traced, through any
//     amount of plain wiring, to the gate that drives it. The result is a few
//     rotations, broadcasts or gathers for each word of lanes. A wide
//     multiplexer that picks among lanes needs no wires at all (lookup.go).
//   - Scheduling (schedule.go). A cycle is a series of phases: gates, then the
//     wires, memory reads and lookups that they feed. The last phase updates the
//     state. Where a combinational path leads from one lane of a plane to another,
//     as in a ripple of equal cells, the phases repeat until that plane is stable.
//   - Code (code.go, stores.go). The gates of a phase become straight-line
//     instructions with reused temporaries, for the machine in internal/plane.
//     The bits of a datapath, whose gates are alike, become a loop (word.go).
//
// Test benches of a cell use [Sim.Set] and [Sim.Get] with the cell's own
// fields. Benches of a whole fabric use a [Bus], which reaches a port of 64
// endpoints in one word.
package sim
