package matmul_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/weft-hdl/weft/docs/examples/matmul"
	"github.com/weft-hdl/weft/verilator"
)

const n = 3

type matrix [n][n]uint64

func TestProductsMatchGo(t *testing.T) {
	array, random := matmul.New(n, 8), rand.New(rand.NewPCG(1, 1))
	err := verilator.Check(t.Context(), array, func(p *verilator.Pair) error {
		for range 20 {
			var a, b matrix
			for at := range n * n {
				a[at/n][at%n], b[at/n][at%n] = random.Uint64N(256), random.Uint64N(256)
			}
			if err := feed(p, array, a, b); err != nil {
				return err
			}
			for at, product := range array.Product {
				var want uint64
				for k := range n {
					want += a[at/n][k] * b[k][at%n]
				}
				if got := p.Get(product); got != want {
					return fmt.Errorf("element %d of %v × %v is %d, want %d", at, a, b, got, want)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// feed sends row i of a, and column i of b, in i cycles late.
func feed(p *verilator.Pair, array *matmul.Array, a, b matrix) error {
	for cycle := range 3*n - 2 {
		for i := range n {
			var west, north, first uint64
			if k := cycle - i; 0 <= k && k < n {
				west, north = a[i][k], b[k][i]
			}
			if cycle == i {
				first = 1
			}
			p.Set(array.Rows[i].Value, west)
			p.Set(array.Rows[i].First, first)
			p.Set(array.Columns[i], north)
		}
		if err := p.Step(); err != nil {
			return err
		}
	}
	return nil
}
