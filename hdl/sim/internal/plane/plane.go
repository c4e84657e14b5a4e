// Package plane is a small machine for bit planes. A plane holds one bit of
// many instances of a module, an instance to a lane; a program is a list of
// steps over one flat memory of 64-bit words.
//
// Every step has a portable form in Go. On processors with AVX2, [Link] turns
// the steps into machine code instead, since a gate costs less than the dispatch
// that an interpreter would spend on it.
package plane

// Step is one of Gates, Moves, Read, Write, Fetch and Store.
type Step interface {
	// run is the portable form. A plane is stride words long.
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
	return b.Base + w/stride*b.Size + int(plane)*stride + w%stride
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
)

// Instr sets Dst to Op of A and B. A Copy has B equal to A.
type Instr struct {
	Op        Op
	Dst, A, B Loc
}

// Gates runs straight-line code on each block.
type Gates struct {
	Blocks
	Code []Instr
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

// Rows is a memory kept in planes: bit i of word a is plane First + a*Pitch + i.
type Rows struct {
	Blocks
	First Loc
	Pitch int
	Width int
	// Select has a plane for each word, set in the lanes that address it.
	Select []Loc
}

// Read sets the planes from Dst to each lane's selected word.
type Read struct {
	Rows
	Dst Loc
}

// Write stores the planes from Src in each lane's selected word.
type Write struct {
	Rows
	Src Loc
}

// Table is a memory too deep for planes, kept as plain words, lane after lane.
type Table struct {
	Blocks
	Start, Lanes, Depth int
	Addr, Data          []Loc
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
