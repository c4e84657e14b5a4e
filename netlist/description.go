package netlist

import (
	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/emit/verilog"
)

// Description says which fabric to build. A zero field takes the kind's
// default. Each key is both a flag of the command and a key of a YAML file.
type Description struct {
	Kind string `key:"kind"`
	Size Size   `key:"size" arg:"SIZE" min:"1" help:"endpoints, or a shape such as 4x4"`
	Name string `key:"name" arg:"NAME" help:"the top module, and the prefix of every other (default: weft_KIND)"`

	Width  int    `key:"width" min:"1" max:"1024" help:"bits of tdata (default: 32)"`
	Keep   bool   `key:"keep" help:"add tkeep, a bit for each byte"`
	User   int    `key:"user" arg:"BITS" min:"0" max:"1024" help:"bits of tuser"`
	Target Target `key:"target" values:"generic|xilinx|intel|ice40" help:"the FPGA family to tune for (default: generic)"`

	VCs        int       `key:"vcs" min:"1" max:"16" help:"virtual channels (default: 2, or what the routing needs; 1 for indirect fabrics)"`
	Depth      int       `key:"depth" min:"1" max:"1024" help:"flits per virtual channel (default: 4 for routers, else 2)"`
	Speedup    bool      `key:"speedup" help:"a crossbar input for each virtual channel, not for each port"`
	Routing    Routing   `key:"routing" values:"dor|yx|adaptive|quadrant|nca|table" help:"how paths are chosen (default: the kind's best ordered routing)"`
	Switching  Switching `key:"switching" values:"wormhole|cut-through|store-forward|circuit" help:"when a router forwards a packet (default: wormhole)"`
	Conflict   Conflict  `key:"conflict" values:"block|buffer|drop|detour" help:"what happens to a packet whose output is taken (default: block)"`
	MaxPacket  int       `key:"max-packet" min:"1" max:"1024" help:"flits, for modes that hold or resend whole packets (default: 8)"`
	Multicast  bool      `key:"multicast" help:"make tdest a mask, and copy packets inside the network"`
	Pipeline   *int      `key:"pipeline" min:"0" max:"16" help:"cycles in a router or stage (default: 1)"`
	LinkStages int       `key:"link-stages" min:"0" max:"256" help:"further cycles on each link"`
	Router     *int      `key:"router" arg:"NODE" min:"0" help:"build only this node's router, with flit ports"`
	Forwards   [][2]int  `key:"forwards" arg:"B:C,..." min:"0" help:"pairs [B, C]: endpoint B accepts only while it can send on to C"`

	Folded         bool     `key:"folded" help:"lay the torus out folded, which shortens its longest wire"`
	Unidirectional bool     `key:"unidirectional" help:"one-way links"`
	Chord          int      `key:"chord" min:"1" max:"4096" help:"the odd distance that chords span"`
	Radix          int      `key:"radix" min:"1" max:"256" help:"fattree: links down from a switch; blockdesign: ports of a switch"`
	Links          [][2]int `key:"links" arg:"A:B,..." min:"0" help:"pairs of nodes to link"`

	Control Control `key:"control" values:"packet|unit|stage|partial" help:"what sets the switches (default: packet)"`
	Inverse bool    `key:"inverse" help:"run the network backwards"`
	Combine bool    `key:"combine" help:"combine memory requests for one address"`
	Arbiter Arbiter `key:"arbiter" values:"round-robin|fixed|slots|lru|fcfs" help:"the arbitration policy (default: round-robin)"`
	Buses   int     `key:"buses" min:"1" max:"256" help:"parallel buses (default: 1)"`
	Cluster int     `key:"cluster" min:"1" max:"256" help:"endpoints on each local bus, bridged to a global one"`

	Words       int  `key:"words" min:"2" max:"1073741824" help:"combine: words in each memory, a power of two (default: 256)"`
	Memory      bool `key:"memory" help:"combine: build the example memories in, in place of ports for your own"`
	Outstanding int  `key:"outstanding" min:"1" max:"1024" help:"combine: requests on each link that may await their replies (default: 8)"`
	Separate    bool `key:"separate" help:"combine: keep the ports but never merge two requests, for comparison"`

	Paths      int   `key:"paths" min:"1" max:"256" help:"switches that any two endpoints share (default: 1)"`
	Levels     int   `key:"levels" min:"1" max:"12" help:"levels of cascading (default: 1)"`
	Offsets    []int `key:"offsets" arg:"N,..." min:"0" help:"a known design, such as 0,1,3"`
	Exhaustive bool  `key:"exhaustive" help:"search until no larger design is possible"`

	Barrier bool    `key:"barrier" help:"add a barrier medium to the mesh"`
	Layers  int     `key:"layers" min:"1" max:"4096" help:"physical layers of the barrier medium (default: 4)"`
	Virtual int     `key:"virtual" min:"1" max:"4096" help:"virtual layers in each physical one (default: 4)"`
	Root    Root    `key:"root" values:"center|corner" help:"where the barrier medium's root is (default: center)"`
	Program Program `key:"program" arg:"YAML" help:"the barriers of a program, to be mapped to layers"`
}

// Target is an FPGA family.
type Target = verilog.Target

// The targets.
const (
	Generic = verilog.Generic
	Xilinx  = verilog.Xilinx
	Intel   = verilog.Intel
	ICE40   = verilog.ICE40
)

// Program lists the barriers of a program.
type Program = barrier.Program

// Routing is a routing algorithm.
type Routing string

// The routing algorithms.
const (
	DimensionOrder Routing = "dor"
	YX             Routing = "yx"
	Adaptive       Routing = "adaptive"
	Quadrant       Routing = "quadrant"
	NCA            Routing = "nca"
	Table          Routing = "table"
)

// Switching says when a router forwards a packet.
type Switching string

// The switching modes.
const (
	Wormhole     Switching = "wormhole"
	CutThrough   Switching = "cut-through"
	StoreForward Switching = "store-forward"
	Circuit      Switching = "circuit"
)

// Conflict says what happens to a packet whose output is taken.
type Conflict string

// The ways to resolve a conflict.
const (
	Block  Conflict = "block"
	Buffer Conflict = "buffer"
	Drop   Conflict = "drop"
	Detour Conflict = "detour"
)

// Control says what sets the switches of a multistage network.
type Control string

// The kinds of control.
const (
	PacketControl  Control = "packet"
	UnitControl    Control = "unit"
	StageControl   Control = "stage"
	PartialControl Control = "partial"
)

// Arbiter is an arbitration policy.
type Arbiter string

// The arbitration policies.
const (
	RoundRobin Arbiter = "round-robin"
	Fixed      Arbiter = "fixed"
	Slots      Arbiter = "slots"
	LRU        Arbiter = "lru"
	FCFS       Arbiter = "fcfs"
)

// Root is the place of a barrier medium's root.
type Root string

// The places.
const (
	Center Root = "center"
	Corner Root = "corner"
)
