// Package tb is the test bench: it drives a fabric with traffic, checks every
// promise of its ports, and measures throughput and latency.
//
// A bench talks to a [Device], which is the Go model or something that wraps it,
// such as a co-simulation or a waveform writer. It knows a fabric only by its
// ports and shares no logic with the cells, so it finds faults of the design
// that a comparison of two models of that design cannot.
//
// Benches work on 64 endpoints at a time and spend time per flit moved, not per
// port, so that they keep up with the model.
package tb
