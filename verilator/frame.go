package verilator

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/verilator/verilate"
)

// A frame is the layout of one cycle's inputs, or outputs, in the pipe to a
// Verilated model. Each port lies there as it does in the model's memory.
type frame struct {
	slots []slot
	rows  []row
	bytes int
}

// A slot is a port's place in a frame.
type slot struct {
	ir.Port
	bus           int // an index into the model's buses
	offset, bytes int
}

// A row is the place of all the lanes of a bus.
type row struct {
	bus, offset, stride int
	narrow              []slot // ports with fewer bits than the bus
}

// resetSlot leads the frame of inputs. It is left empty among outputs, so that no frame has no bytes.
var resetSlot = slot{Port: ir.Port{Name: ir.Reset, Width: 1}, bytes: 1}

// newFrame lays out the ports of one direction.
func newFrame(ports []ir.Port, buses []*sim.Bus, dir ir.Dir) frame {
	f := frame{bytes: resetSlot.bytes}
	rowOf := map[string]int{}
	for i, bus := range buses {
		if bus.Dir == dir {
			rowOf[bus.Name] = len(f.rows)
			f.rows = append(f.rows, row{bus: i, offset: f.bytes, stride: storageBytes(bus.Width)})
			f.bytes += bus.Lanes * storageBytes(bus.Width)
		}
	}
	for _, p := range ports {
		if p.Dir != dir {
			continue
		}
		r := &f.rows[rowOf[p.Array]]
		s := slot{p, r.bus, r.offset + p.Index*r.stride, r.stride}
		if f.slots = append(f.slots, s); p.Width < buses[r.bus].Width {
			r.narrow = append(r.narrow, s)
		}
	}
	return f
}

// storageBytes is the size of Verilator's type for a port, rounded up to whole
// 64-bit words if it is wider than one.
func storageBytes(width int) int {
	for _, bytes := range []int{1, 2, 4} {
		if width <= 8*bytes {
			return bytes
		}
	}
	return (width + 63) / 64 * 8
}

// macros returns the layout as the driver wants it.
func (f frame) macros(name string, extra ...slot) string {
	var text strings.Builder
	fmt.Fprintf(&text, "#define %[1]s_BYTES %[2]d\n#define %[1]sS(PORT)", name, f.bytes)
	for _, s := range slices.Concat(extra, f.slots) {
		fmt.Fprintf(&text, " \\\n    PORT(%s, %d)", verilate.Member(s.Name), s.offset)
	}
	return text.String() + "\n"
}

func (s slot) of(frame []byte) []byte { return frame[s.offset : s.offset+s.bytes] }

func (s slot) value(frame []byte) *big.Int {
	bigEndian := slices.Clone(s.of(frame))
	slices.Reverse(bigEndian)
	return new(big.Int).SetBytes(bigEndian)
}

// pack copies the Go model's ports into a frame.
func (f frame) pack(frame []byte, buses []*sim.Bus, words *[64]uint64) {
	for _, r := range f.rows {
		bus := buses[r.bus]
		for w := range bus.Words() {
			lanes := min(64, bus.Lanes-64*w)
			to := frame[r.offset+64*w*r.stride:]
			if bus.Width == 1 {
				word := bus.Word(0, w)
				for i := range to[:lanes] {
					to[i] = byte(word >> i & 1)
				}
				continue
			}
			for low := 0; low < bus.Width; low += 64 {
				bus.Load(low, w, words)
				scatter(to[low/8:], r.stride, words[:lanes])
			}
		}
		// Verilator counts on the bits past a port's width being zero.
		for _, s := range r.narrow {
			s.of(frame)[s.Width/8] &= 1<<(s.Width%8) - 1
			clear(s.of(frame)[s.Width/8+1:])
		}
	}
}

// scatter writes each word's low bytes, up to stride of them, stride apart.
func scatter(to []byte, stride int, words []uint64) {
	for i, word := range words {
		switch at := to[i*stride:]; stride {
		case 1:
			at[0] = byte(word)
		case 2:
			binary.LittleEndian.PutUint16(at, uint16(word))
		case 4:
			binary.LittleEndian.PutUint32(at, uint32(word))
		default:
			binary.LittleEndian.PutUint64(at, word)
		}
	}
}
