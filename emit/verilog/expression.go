package verilog

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/weft-hdl/weft/hdl/ir"
)

// The widest literal and the longest replication that Verilator takes without complaint.
const (
	maxLiteralBits = 1 << 16
	maxCopies      = 1 << 13
)

// hexBits is the part of a long constant that goes on one line.
const hexBits = 256

// binding says how tightly an expression holds together.
type binding uint8

const (
	infix binding = iota
	reduction
	prefix
	primary
)

var symbols = [...]struct{ wide, bit string }{
	ir.Not: {"~", "!"}, ir.And: {" &", " &&"}, ir.Or: {" |", " ||"}, ir.Xor: {" ^", " ^"},
	ir.Add: {" +", " +"}, ir.Sub: {" -", " -"}, ir.Mul: {" *", " *"}, ir.Shl: {" <<", " <<"}, ir.Shr: {" >>", " >>"},
	ir.Any: {"", "|"}, ir.All: {"", "&"}, ir.Parity: {"", "^"},
}

func symbol(n *ir.Node) string {
	if n.Width == 1 {
		return symbols[n.Op].bit
	}
	return symbols[n.Op].wide
}

// use returns a value as it is written where nothing binds it.
func (p *printer) use(id ir.ID) phrase { return p.operand(id, infix) }

// operand returns a value, in brackets if it binds less tightly than asked.
func (p *printer) operand(id ir.ID, atLeast binding) phrase {
	if p.values[id].wire {
		return word(p.bits(id, 0, p.Nodes[id].Width))
	}
	ph, binds := p.expression(id)
	if binds < atLeast {
		return ph.within("(", ")")
	}
	return ph
}

// expression writes out what a node computes. All operands of an operator have
// the width that it needs, so Verilog's rules of extension never come into play.
func (p *printer) expression(id ir.ID) (phrase, binding) {
	n := &p.Nodes[id]
	switch n.Op {
	case ir.Const:
		return literal(n.Width, n.Value), primary
	case ir.MemRead:
		return p.use(n.Args[0]).within(p.memories[n.Ref].name+"[", "]"), primary
	case ir.Slice:
		return word(p.bits(n.Args[0], n.Ref, n.Width)), primary
	case ir.Cat:
		parts := p.chain(n, infix)
		slices.Reverse(parts)
		return concatenation(parts...), primary
	case ir.Repeat:
		return p.replication(n.Args[0], n.Width/p.Nodes[n.Args[0]].Width), primary
	case ir.Index:
		return p.index(n)
	case ir.Not:
		return p.inverse(n)
	case ir.Any, ir.All, ir.Parity:
		return p.operand(n.Args[0], primary).within(symbol(n), ""), reduction
	case ir.Eq, ir.Lt:
		return p.comparison(n, false), infix
	case ir.Mux:
		return p.choice(n), infix
	case ir.Shl, ir.Shr:
		if amount, ok := p.small(n.Args[1], n.Width); ok {
			return series(symbol(n), p.operand(n.Args[0], prefix), word(strconv.Itoa(amount))), infix
		}
	case ir.Sub:
		if first, ok := p.small(n.Args[0], 1); ok && first == 0 {
			return p.operand(n.Args[1], primary).within("-", ""), prefix
		}
	}
	return series(symbol(n), p.chain(n, prefix)...), infix
}

// small returns the value of a constant node, or limit if that is less.
func (p *printer) small(id ir.ID, limit int) (int, bool) {
	n := &p.Nodes[id]
	if n.Op != ir.Const {
		return 0, false
	}
	if n.Value.Cmp(big.NewInt(int64(limit))) > 0 {
		return limit, true
	}
	return int(n.Value.Int64()), true
}

// chain returns the operands of n and of the like operators that continue it.
func (p *printer) chain(n *ir.Node, atLeast binding) []phrase {
	var parts []phrase
	for i, arg := range n.Args {
		if p.continues(n, i) {
			parts = append(parts, p.chain(&p.Nodes[arg], atLeast)...)
		} else {
			parts = append(parts, p.operand(arg, atLeast))
		}
	}
	return parts
}

func (p *printer) inverse(n *ir.Node) (phrase, binding) {
	if arg := &p.Nodes[n.Args[0]]; !p.values[n.Args[0]].wire && (arg.Op == ir.Eq || arg.Op == ir.Lt) {
		return p.comparison(arg, true), infix
	}
	return p.operand(n.Args[0], primary).within(symbol(n), ""), prefix
}

// comparison puts a constant on the right.
func (p *printer) comparison(n *ir.Node, negated bool) phrase {
	a, b := n.Args[0], n.Args[1]
	plain, opposite := " <", " >="
	if p.Nodes[a].Op == ir.Const {
		a, b, plain, opposite = b, a, " >", " <="
	}
	if n.Op == ir.Eq {
		plain, opposite = " ==", " !="
	}
	if negated {
		plain = opposite
	}
	return series(plain, p.operand(a, prefix), p.operand(b, prefix))
}

// choice writes a chain of multiplexers, if need be a case to a line.
func (p *printer) choice(n *ir.Node) phrase {
	var cases []phrase
	for ; ; n = &p.Nodes[n.Args[2]] {
		branch := series(" ?", p.operand(n.Args[0], prefix), p.operand(n.Args[1], prefix))
		branch.hanging = true
		cases = append(cases, branch)
		if !p.continues(n, 2) {
			ph := series(" :", append(cases, p.operand(n.Args[2], prefix))...)
			ph.stacked = true
			return ph
		}
	}
}

// index guards a position that can be past the end, where Verilog gives X.
func (p *printer) index(n *ir.Node) (phrase, binding) {
	from, position := n.Args[0], n.Args[1]
	length, has := p.Nodes[from].Width, p.Nodes[position].Width
	if at, ok := p.small(position, length); ok && at < length {
		return word(p.bits(from, at, 1)), primary
	} else if ok {
		return literal(1, new(big.Int)), primary
	}
	bit := word(p.bits(from, 0, length))
	switch needs := ir.AddrBits(length); {
	case length == 1:
	case has < needs:
		bit = concatenation(literal(needs-has, new(big.Int)), p.use(position)).within(bit.open+"[", "]")
	case has > needs:
		bit = word(p.bits(position, 0, needs)).within(bit.open+"[", "]")
	default:
		bit = p.use(position).within(bit.open+"[", "]")
	}
	if !p.canOverrun(n) {
		return bit, primary
	}
	inRange := series(" <", p.use(position), literal(has, big.NewInt(int64(length))))
	return series(" &&", inRange.within("(", ")"), bit), infix
}

func (p *printer) replication(id ir.ID, copies int) phrase {
	var parts []phrase
	for ; copies > 0; copies -= maxCopies {
		parts = append(parts, p.use(id).within("{"+strconv.Itoa(min(copies, maxCopies))+"{", "}}"))
	}
	return concatenation(parts...)
}

func concatenation(parts ...phrase) phrase {
	if len(parts) == 1 {
		return parts[0]
	}
	return series(",", parts...).within("{", "}")
}

func literal(width int, value *big.Int) phrase {
	switch {
	case width == 1:
		return word("1'b" + value.String())
	case width <= maxLiteralBits && value.BitLen() <= 8:
		return word(strconv.Itoa(width) + "'d" + value.String())
	case width <= maxLiteralBits && value.BitLen() <= hexBits:
		return word(fmt.Sprintf("%d'h%x", width, value))
	}
	var parts []phrase
	bytes := value.FillBytes(make([]byte, (width+hexBits-1)/hexBits*hexBits/8))
	for chunk := range slices.Chunk(bytes, hexBits/8) {
		size := (width-1)%hexBits + 1
		parts = append(parts, literal(size, new(big.Int).SetBytes(chunk)))
		width -= size
	}
	return concatenation(parts...)
}
