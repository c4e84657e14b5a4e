// Package combining holds the cells of a network that carries memory requests
// one way and replies the other, and merges requests for one address that meet.
//
// Every request gets one reply, the word as it was before the request. Each
// link returns its replies in the order of its requests, so nothing needs a tag.
package combining

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Op is an operation on a word of memory.
type Op uint8

// The operations. The code 3 acts as Store.
const (
	Load Op = iota
	Store
	FetchAndAdd
)

// Request asks for an operation. A load's Data is ignored.
type Request struct{ Op, Addr, Data hdl.Signal }

func (r Request) stores() hdl.Signal { return r.Op.Bit(0) }

// Requests is a stream of requests, with names that suit a fabric's ports.
type Requests struct {
	Valid, Ready hdl.Signal
	Request
}

// Stream returns the same signals as a stream.
func (r Requests) Stream() hdl.Stream[Request] {
	return hdl.Stream[Request]{Valid: r.Valid, Ready: r.Ready, Data: r.Request}
}

// Link is a stream of requests with the stream of their replies.
type Link struct {
	Req Requests
	Rsp hdl.Stream[hdl.Signal]
}

// Join passes the requests of client to server, and the replies back.
func Join(server, client Link) {
	hdl.Connect(server.Req.Stream(), client.Req.Stream())
	hdl.Connect(client.Rsp, server.Rsp)
}

// Format gives the widths of a link.
type Format struct{ Addr, Data int }

func (f Format) request() Request { return Request{hdl.Bits(2), hdl.Bits(f.Addr), hdl.Bits(f.Data)} }

// Server declares a link on which requests enter the cell.
func (f Format) Server() Link {
	in := hdl.StreamIn(f.request())
	return Link{Requests{in.Valid, in.Ready, in.Data}, hdl.StreamOut(hdl.Bits(f.Data))}
}

// Client declares a link on which requests leave the cell.
func (f Format) Client() Link {
	out := hdl.StreamOut(f.request())
	return Link{Requests{out.Valid, out.Ready, out.Data}, hdl.StreamIn(hdl.Bits(f.Data))}
}

// Entry stands between a processor and its first switch. It turns a load into
// the addition of zero that the switches take it for, and steadies the replies.
type Entry struct {
	Up, Down Link
	replies  *cells.Skid[hdl.Signal]
}

// NewEntry returns the cell for one processor.
func NewEntry(f Format) *Entry {
	return &Entry{Up: f.Server(), Down: f.Client(), replies: cells.NewSkid(hdl.Bits(f.Data))}
}

// Build implements hdl.Cell.
func (e *Entry) Build() {
	requests := e.Up.Req.Stream()
	requests.Data.Data = hdl.When(requests.Data.Op.Any(), requests.Data.Data)
	hdl.Connect(e.Down.Req.Stream(), requests)
	hdl.Connect(e.replies.In, e.Down.Rsp)
	hdl.Connect(e.Up.Rsp, e.replies.Out)
}

// Exit stands between a last switch and its memory, and steadies the requests.
type Exit struct {
	Up, Down Link
	requests *cells.Skid[Request]
}

// NewExit returns the cell for one memory.
func NewExit(f Format) *Exit {
	return &Exit{Up: f.Server(), Down: f.Client(), requests: cells.NewSkid(f.request())}
}

// Build implements hdl.Cell.
func (e *Exit) Build() {
	hdl.Connect(e.requests.In, e.Up.Req.Stream())
	hdl.Connect(e.Down.Req.Stream(), e.requests.Out)
	hdl.Connect(e.Up.Rsp, e.Down.Rsp)
}
