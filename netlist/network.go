package netlist

import (
	"context"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
	"github.com/weft-hdl/weft/switches"
)

// Kind is a row of the table of fabrics.
type Kind struct {
	Name    string
	Summary string // a line of help
	Example string // flags that work, such as "--size 4x4"
	// Keys are those of Description that mean something for the kind, besides
	// kind, name and target.
	Keys []string
	// plan checks what is particular to the kind, fills the kind's defaults into
	// d, and does all that comes before hardware. What all kinds share is by
	// then checked, and Name, Width and Target are filled in.
	plan func(ctx context.Context, d *Description) (Network, error)
}

// Network is a checked fabric, before any hardware is made of it.
type Network interface {
	// Cell returns a new top cell, to elaborate or to use inside a cell of your own.
	Cell() hdl.Cell
	// Ports says how to drive that cell.
	Ports() Ports
	// Info returns the properties of the topology and its routing.
	Info() Info
	// Route returns paths, multicast trees or switch settings.
	Route(RouteRequest) (*Routes, error)
	// Drawing returns a layout of the fabric.
	Drawing() Drawing
}

// Deadlocker is a Network that can explain why packets are stuck.
type Deadlocker interface {
	// WaitCycle returns as an error a cycle among the channels on the ways of those packets, or nil if there is none.
	WaitCycle(waiting []Pair) error
}

// Protocol is a way to talk to a fabric.
type Protocol uint8

// The protocols.
const (
	Packets    Protocol = iota // AXI4-Stream
	Controlled                 // data words and a ctrl word
	Combining                  // memory requests and replies
	Barriers                   // barrier commands
	Flits                      // the links of a single router
)

// Ports describes the outside of a fabric.
type Ports struct {
	Protocol  Protocol
	Endpoints int
	Shape     Size            // of the endpoints' grid; one dimension where there is none
	Format    switches.Format // under Packets
	Ordered   bool            // packets between one pair keep their order
	Medium    *Medium         // under Barriers, and beside the streams of a mesh that has one
}

// Info holds the properties of a fabric.
type Info struct {
	Endpoints      int     `json:"endpoints"`
	Links          int     `json:"links"`
	Degree         int     `json:"degree"`
	Diameter       int     `json:"diameter"`
	MeanDistance   float64 `json:"mean_distance"`
	Bisection      int     `json:"bisection"`
	BisectionExact bool    `json:"bisection_exact"` // else it is an upper bound
	Symmetric      bool    `json:"symmetric"`
	Ordered        bool    `json:"ordered"`
	Facts          []Fact  `json:"-"` // particular to the kind; shown beside the others

	// These two are nil unless the fabric is made of routers.
	Graph *topo.Graph `json:"-"`
	// Under returns the zero-load latency and the throughput bound for packets of a length. Share
	// gives the part of a source's traffic that goes to a destination.
	Under func(share func(source, destination int) float64, flits float64) []Fact `json:"-"`
}

// Fact is a named property. Its value is anything that JSON can encode.
type Fact struct {
	Key   string
	Value any
}

// Pair is a source and a destination.
type Pair = [2]int

// RouteRequest asks for the way between pairs of endpoints.
type RouteRequest struct {
	Pairs     []Pair
	Multicast bool // pairs of one source make one tree
}

// Routes answers a RouteRequest.
type Routes struct {
	Paths  [][]int `json:"paths,omitempty"` // lists of nodes
	Links  int     `json:"links"`
	Passes []Pass  `json:"passes,omitempty"`
	Facts  []Fact  `json:"-"`

	Marks Marks `json:"-"`
}

// Pass is one setting of a multistage network.
type Pass struct {
	Pairs []Pair `json:"pairs"`
	Ctrl  string `json:"ctrl"` // such as 0x1c
}
