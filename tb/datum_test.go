package tb

import (
	"math/big"
	"testing"
)

func TestDataAddAsNumbersDo(t *testing.T) {
	d := newDice(1, 0)
	for _, width := range []int{1, 7, 32, 63, 64, 65, 128, 200} {
		modulus, widest := new(big.Int).Lsh(big.NewInt(1), uint(width)), 0
		for range 100 {
			x, y := d.datum(width), d.datum(width)
			want := new(big.Int).Add(x.big(), y.big())
			if got := x.plus(y, width); got.big().Cmp(want.Mod(want, modulus)) != 0 || got != datumOf(want) {
				t.Fatalf("%v + %v in %d bits is %v, want %#x", x, y, width, got, want)
			}
			widest = max(widest, x.big().BitLen())
		}
		if widest != width {
			t.Errorf("random data of %d bits have at most %d", width, widest)
		}
	}
}
