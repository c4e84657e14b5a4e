package blockdesign

import (
	"fmt"
	"math"
)

// possibleSizes returns, largest first, the N that neither counting nor Bruck, Ryser and Chowla
// rule out.
func possibleSizes(radix, paths int) ([]int, error) {
	if radix < 2 || radix > MaxRadix {
		return nil, fmt.Errorf("radix %d is out of range: use 2 to %d ports on a switch", radix, MaxRadix)
	}
	if paths < 1 || paths > radix {
		return nil, fmt.Errorf("paths %d is out of range: use 1 to %d, the radix", paths, radix)
	}
	differences := radix * (radix - 1)
	largest := differences/paths + 1
	if largest > MaxPoints {
		return nil, fmt.Errorf("radix %d with paths %d gives up to %d endpoints, and the limit is %d: use a lower radix",
			radix, paths, largest, MaxPoints)
	}
	var sizes []int
	for n := largest; n >= radix && (paths+1)*(n-1) >= differences; n-- {
		if paths*(n-1) < differences || bruckRyserChowla(n, radix, paths) {
			sizes = append(sizes, n)
		}
	}
	if sizes == nil {
		return nil, fmt.Errorf("no design has radix %d and paths %d: use fewer paths", radix, paths)
	}
	return sizes, nil
}

// bruckRyserChowla reports whether a symmetric design passes that theorem's test. For even v,
// k-λ must be a square; for odd v, x² = (k-λ)y² ± λz² must have a solution other than zero, and
// by Holzer's theorem a small one if any.
func bruckRyserChowla(v, k, lambda int) bool {
	order := k - lambda
	if v%2 == 0 {
		return isSquare(order)
	}
	sign := 2 - v%4
	for y := range lambda + 1 {
		for z := range order + 1 {
			if y+z > 0 && isSquare(order*y*y+sign*lambda*z*z) {
				return true
			}
		}
	}
	return false
}

func isSquare(x int) bool {
	root := int(math.Sqrt(float64(max(x, 0))))
	return root*root == x
}
