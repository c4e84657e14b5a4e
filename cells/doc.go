// Package cells holds the small parts that switches and routers are made of:
// queues, arbiters and flow control.
//
// Each cell's comment opens with its protocol. Streams follow the rule of
// [hdl.Stream]. The cells carry only assertions that are cheap to simulate.
package cells
