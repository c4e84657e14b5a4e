package plane

// Number is planes that are turned into a word for each lane, or back.
type Number struct {
	blocks               Blocks
	stride, lanes, width int
	parts                [][]span // for each 64 bits
}

// span is planes that follow each other.
type span struct{ offset, bit, length int }

// NewNumber returns the number whose bits, from the lowest, are in those planes.
func NewNumber(blocks Blocks, stride, lanes int, planes []Loc) Number {
	n := Number{blocks, stride, lanes, len(planes), make([][]span, (len(planes)+63)/64)}
	for i, p := range planes {
		part := &n.parts[i/64]
		if i%64 == 0 || p != planes[i-1]+1 {
			*part = append(*part, span{int(p) * stride, i % 64, 0})
		}
		(*part)[len(*part)-1].length++
	}
	return n
}

// words returns how many words of 64 lanes the number has.
func (n *Number) words() int { return (n.lanes + 63) / 64 }

// load gives each of lanes 64w to 64w+63 up to 64 bits, from a multiple of 64.
func (n *Number) load(mem []uint64, low, w int, lanes *[64]uint64) {
	first := n.blocks.Word(0, w, n.stride)
	for _, s := range n.parts[low/64] {
		Pack(lanes[s.bit:][:s.length], mem[first+s.offset:], n.stride)
	}
	ToLanes(lanes, min(64, n.width-low))
}

// store undoes load, and spoils lanes.
func (n *Number) store(mem []uint64, low, w int, lanes *[64]uint64) {
	ToPlanes(lanes, lanes, min(64, n.width-low))
	first := n.blocks.Word(0, w, n.stride)
	for _, s := range n.parts[low/64] {
		Unpack(mem[first+s.offset:], lanes[s.bit:][:s.length], n.stride)
	}
}

// Pack fills words with one word from each of the planes that follow each other in mem.
func Pack(words, mem []uint64, stride int) {
	if stride == 1 {
		copy(words, mem)
		return
	}
	for i := range words {
		words[i] = mem[i*stride]
	}
}

// Unpack undoes Pack.
func Unpack(mem, words []uint64, stride int) {
	if stride == 1 {
		copy(mem, words)
		return
	}
	for i, word := range words {
		mem[i*stride] = word
	}
}
