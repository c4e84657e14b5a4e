package perm_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft-hdl/weft/netlist/topo/perm"
)

func Example() {
	p := perm.Shuffle(3).Then(perm.Exchange(3))
	fmt.Println(p)
	fmt.Print(p.Inverse().Table())
	// Output:
	// (0 1 3 7 6 4)(2 5)
	// from 0 1 2 3 4 5 6 7
	// to   4 0 5 1 6 2 7 3
}

func TestNamedFunctions(t *testing.T) {
	// Each image of 0b100110 is worked out from the function's definition.
	for name, want := range map[string]int{
		"identity": 0b100110, "exchange": 0b100111, "cube:2": 0b100010, "Cube5": 0b000110,
		"shuffle": 0b001101, "unshuffle": 0b010011, "inverse-shuffle": 0b010011,
		"butterfly": 0b000111, "bitrev": 0b011001, "bitcomp": 0b011001, "transpose": 0b110100,
		"subshuffle:3": 0b100101, "supershuffle:3": 0b001110, "subbutterfly:3": 0b100011,
		"super-butterfly:2": 0b010110, "subreversal:5": 0b101100, "superbitrev:5": 0b110010,
		"shift:30": 4, "shift:-39": 63, "shift:3:8": 0b100001, "pm2+5": 6, "PM2-2": 34, "pm2:-2": 34,
		"shuffle, exchange": 0b001100, "exchange,shuffle": 0b001111, " (1 2) (38, 7 9)\r\n": 7,
	} {
		if p, err := perm.Parse(name, 64); err != nil || p[0b100110] != want {
			t.Errorf("%s: got %v, %v, want 38 to go to %d", name, p, err, want)
		}
	}
	if !slices.Equal(perm.Reversal(3), perm.Butterfly(3)) {
		t.Error("reversal and butterfly differ on three bits")
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text string
		size int
		want string
	}{
		{"bitrev", 100, "such as 64 or 128"}, {"transpose", 32, "power of four"}, {"cube:3", 8, "one of the 3 address bits"},
		{"cube", 8, "as in cube:0"}, {"subshuffle", 8, "as in subshuffle:3"}, {"shuffle:2", 8, "takes no number"},
		{"shift", 8, "how far"}, {"shift:1:3", 8, "divides 8"}, {"0,1,2", 4, "each of the 4"}, {"0,1,1", 3, "1 twice"},
		{"(0 8)", 8, "0 to 7"}, {"(0 1", 8, "write cycles as"}, {"", 8, "unknown"}, {"identity", 0, "1 or more"},
	} {
		if _, err := perm.Parse(c.text, c.size); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q on %d: got %v, want %q", c.text, c.size, err, c.want)
		}
	}
	if _, err := perm.Parse("tornado", 10); !errors.Is(err, perm.ErrUnknown) {
		t.Errorf("got %v, want ErrUnknown", err)
	}
}

func TestWhateverParsesIsAPermutation(t *testing.T) {
	names := `(inverse-)?(sub|super)?(identity|exchange|cube|shuffle|butterfly|bitrev|transpose|shift|pm2[+-])(:-?[0-5]){0,2}`
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(names).Draw(t, "text")
		for size := 1; size <= 32; size++ {
			if p, err := perm.Parse(text, size); err == nil && !slices.Equal(slices.Sorted(slices.Values(p)), perm.Identity(size)) {
				t.Fatalf("on %d: %v", size, []int(p))
			}
		}
	})
}

func TestNotationsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 20).Draw(t, "size")
		p := rapid.Permutation(perm.Identity(size)).Draw(t, "p")
		for _, text := range []string{p.String(), fmt.Sprint([]int(p))} {
			if q, err := perm.Parse(text, size); err != nil || !slices.Equal(q.Then(p.Inverse()), perm.Identity(size)) {
				t.Fatalf("%s read back as %v, %v", text, q, err)
			}
		}
	})
}
