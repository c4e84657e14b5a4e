package ir

import (
	"math/big"
	"math/bits"
)

// ID is an index into Module.Nodes.
type ID int32

// None is the ID of an absent node.
const None ID = -1

// Node is one value of a module.
type Node struct {
	Op    Op
	Width int
	Args  []ID
	Ref   int      // see Op
	Port  int      // for InstOut
	Value *big.Int // for Const
	Name  string   // what the user called it, if anything; not always unique or legal
}

// Op says what a node computes. Unless noted, arguments are as wide as the result.
type Op uint8

// The sources of values, then the operators.
const (
	Const   Op = iota // Value
	Input             // Ports[Ref]
	RegQ              // Regs[Ref]
	MemRead           // Mems[Ref] at Args[0], which has AddrBits(Depth) bits
	InstOut           // port Port of Instances[Ref]; Args drive the inputs it depends on

	Not
	And
	Or
	Xor
	Add    // wraps
	Sub    // wraps
	Mul    // wraps
	Eq     // one bit
	Lt     // one bit
	Any    // one bit: the OR of all bits
	All    // one bit: the AND of all bits
	Parity // one bit: the XOR of all bits
	Mux    // Args[1] if the bit Args[0] is set, else Args[2]
	Cat    // the arguments side by side, least significant first
	Slice  // Width bits of Args[0], from bit Ref
	Repeat // copies of Args[0] side by side
	Shl    // Args[0] shifted by Args[1], of any width; zeros fill in
	Shr    // likewise
	Index  // one bit: bit Args[1] of Args[0], or zero past the end
)

var opNames = [...]string{
	"Const", "Input", "RegQ", "MemRead", "InstOut", "Not", "And", "Or", "Xor", "Add", "Sub", "Mul",
	"Eq", "Lt", "Any", "All", "Parity", "Mux", "Cat", "Slice", "Repeat", "Shl", "Shr", "Index",
}

func (o Op) String() string { return opNames[o] }

// IsOperator reports whether the result follows from the arguments alone.
func (o Op) IsOperator() bool { return o >= Not }

// AddrBits returns the width of an address that tells n things apart, at least 1.
func AddrBits(n int) int { return max(1, bits.Len(uint(max(n, 1)-1))) }

// Ones returns the largest value of a width.
func Ones(width int) *big.Int {
	one := big.NewInt(1)
	return new(big.Int).Sub(new(big.Int).Lsh(one, uint(width)), one)
}
