// Package plane is a small machine for bit planes. A plane holds one bit of
// many instances of a module, an instance to a lane; a program is a list of
// steps over one flat memory of 64-bit words.
//
// Every step has a portable form in Go. On processors with AVX2, [Link] turns
// gates and moves into machine code instead, since a gate costs less than the
// dispatch that an interpreter would spend on it.
package plane

// Step is one of Gates, Moves, Fetch, Store and Lookup.
type Step interface {
	// portable returns the form in Go. A plane is stride words long.
	portable(stride int) runner
}

type runner interface {
	run(mem []uint64, stride int)
}

// Blocks is where a group of instances lives. Each block holds the same planes,
// for the next stride*64 lanes.
type Blocks struct {
	Base, Size int // in words
	Count      int
}

// Word returns the address of lanes 64w to 64w+63 of a plane.
func (b Blocks) Word(plane Loc, w, stride int) int {
	return b.Base + w>>(stride/2)*b.Size + int(plane)*stride + w&(stride-1) // with no division, as stride is 1, 2 or 4
}

// Loc is a plane of the block at hand or, if negative, a temporary. Temporaries
// lie at the start of memory and last until the end of their block's code.
type Loc int32

// The first temporaries are constants, which the owner of the memory sets.
const (
	Zeros Loc = ^0
	Ones  Loc = ^1
)

// Temp returns temporary i, of which 0 and 1 are the constants.
func Temp(i int) Loc { return ^Loc(i) }

// Op is an operation on whole planes.
type Op uint8

// The operations.
const (
	Copy   Op = iota // A
	And              // A & B
	AndNot           // A &^ B
	Or               // A | B
	Xor              // A ^ B
	Repeat           // the loop that A numbers
)

// Instr sets Dst to Op of A and B. A Copy has B equal to A.
type Instr struct {
	Op        Op
	Dst, A, B Loc
}

// Gates runs straight-line code on each block.
type Gates struct {
	Blocks
	Code  []Instr
	Loops []*Loop
}

// Loop runs the same code for each bit of some words. No bit reads what another
// writes, so a vector can take several narrow planes at once.
type Loop struct {
	Bits     int
	Operands []Operand
	// Code names an operand by its index. A temporary in it stands for LoopTemps of them.
	Code []Instr
}

const (
	// LoopTemps is how many bits of a loop can be under way at once.
	LoopTemps = 56
	// MostShared is how many shared operands a loop can have at no cost for each bit.
	MostShared = 12
)

// Operand is the first of a word's planes, which follow each other, or else one
// location that all bits share.
type Operand struct {
	Loc    Loc
	Shared bool
}

// Word returns the name in the loop's code for the planes from first.
func (l *Loop) Word(first Loc) Loc { return l.name(Operand{Loc: first}) }

// Shared returns the name in the loop's code for a location that every bit reads.
func (l *Loop) Shared(loc Loc) Loc { return l.name(Operand{loc, true}) }

func (l *Loop) name(o Operand) Loc {
	l.Operands = append(l.Operands, o)
	return Loc(len(l.Operands) - 1)
}

// Do appends an instruction to the loop's code.
func (l *Loop) Do(op Op, dst, a, b Loc) { l.Code = append(l.Code, Instr{op, dst, a, b}) }

// Add appends a loop to the code.
func (g *Gates) Add(l *Loop) {
	g.Code, g.Loops = append(g.Code, Instr{Op: Repeat, A: Loc(len(g.Loops))}), append(g.Loops, l)
}

// Moves carries bits between lanes. It does each of its moves Planes times,
// with every address a plane further on each time.
type Moves struct {
	Planes int
	Words  []Move
}

// Move sets the word at Dst to the OR of Fill and its terms.
type Move struct {
	Dst   int
	Fill  uint64
	Terms []Term
}

// Term takes the bits From of the word at Src to the bits To.
type Term struct {
	Way      Way
	Rotate   int // to the left, for Rotate
	Src      int
	From, To uint64
}

// Way is how a term pairs its bits.
type Way uint8

// The ways.
const (
	Rotate Way = iota // every bit goes the same distance
	Spread            // one bit goes to many
	Gather            // the bits keep their order
)

// Table is a memory too deep for planes, kept as plain words, lane after lane.
type Table struct {
	Start, Depth int
	Addr, Data   Number
}

// TableWords returns the words that such a memory takes.
func TableWords(lanes, depth, width int) int { return lanes * depth * ((width + 63) / 64) }

// Fetch sets the Data planes to each lane's addressed word, or zero past the end.
type Fetch struct{ Table }

// Store writes the Data planes to the addressed word of each lane that is enabled.
type Store struct {
	Table
	Enable Loc
}

// Lookup sets Dst in each lane to the inverse of Src in the lane that Index picks.
// The planes of Dst follow each other.
type Lookup struct {
	Index, Src, Dst Number
	// Rows has the lanes of Src by index: a row for each lane of Dst, or one for all.
	Rows    []int32
	Scratch int // the address of LookupWords words
}

// LookupWords returns the words that a lookup between so many lanes works in.
func LookupWords(dst, src int) int { return (dst+63)&^63 + (src+63)&^63 }
