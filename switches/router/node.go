package router

import (
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// Node is a router with its endpoints. In and Out are numbered by port, and have
// no signals at an endpoint's. S, M and ID count the endpoints in the order of their ports.
type Node struct {
	Place
	In, Out []Link
	switches.Endpoints
	ID    []hdl.Signal // constant: each endpoint's number
	Token TokenPort    // under multicast, which needs one endpoint for each node

	config   *Config
	router   *Router
	sender   []*sender
	receiver []*receiver
}

// NewNode returns a node. The configuration must not change afterwards.
func NewNode(c *Config) *Node {
	ports := len(c.Local)
	n := &Node{Place: hdl.In(c.place()), In: make([]Link, ports), Out: make([]Link, ports), Token: c.tokenPort(), config: c}
	for port, local := range c.Local {
		if local {
			n.ID = append(n.ID, hdl.In(hdl.Bits(c.Format.ID)))
		} else {
			n.In[port], n.Out[port] = c.linkIn(false), c.linkOut(false)
		}
	}
	n.Endpoints = c.Format.Endpoints(len(n.ID))
	return n
}

// Build implements hdl.Cell.
func (n *Node) Build() {
	n.router = New(n.config)
	hdl.Drive(n.router.Place, n.Place)
	for port, local := range n.config.Local {
		if !local {
			Join(n.router.In[port], n.In[port])
			Join(n.Out[port], n.router.Out[port])
			continue
		}
		e, s, r := len(n.sender), newSender(n.config), newReceiver(n.config)
		n.sender, n.receiver = append(n.sender, s), append(n.receiver, r)
		hdl.Drive(s.Position, n.Position)
		hdl.Drive(s.ID, n.ID[e])
		n.Token.expose(s.Token)
		n.S[e].Feed(s.S)
		Join(n.router.In[port], s.Out)
		Join(r.In, n.router.Out[port])
		n.M[e].Expose(r.M)
	}
}
