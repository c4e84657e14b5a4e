// Package perm holds the interconnection functions: the permutations that wire the stages of a
// network together, and that serve as traffic patterns.
//
// A function of address bits takes their number, so Shuffle(3) permutes 8 lines. [Perm.Sub] and
// [Perm.Super] apply a function to the low or the high bits of a longer address. [Parse] reads
// a function by name, as a table or in cycle notation, and checks that it suits the size.
package perm

import (
	"fmt"
	"math/bits"
	"strings"
)

// A Perm sends x to p[x].
type Perm []int

func tabulate(size int, f func(x int) int) Perm {
	p := make(Perm, size)
	for x := range p {
		p[x] = f(x)
	}
	return p
}

// Identity leaves each of size lines where it is.
func Identity(size int) Perm { return Shift(size, 0) }

// Shift adds by, which may be negative, modulo size.
func Shift(size, by int) Perm {
	return tabulate(size, func(x int) int { return (x + by%size + size) % size })
}

// Cube flips bit i of an n-bit address; i is less than n.
func Cube(n, i int) Perm { return tabulate(1<<n, func(x int) int { return x ^ 1<<i }) }

// Exchange flips the lowest of n bits.
func Exchange(n int) Perm { return Cube(n, 0) }

// Complement flips all n bits.
func Complement(n int) Perm { return tabulate(1<<n, func(x int) int { return 1<<n - 1 - x }) }

// Shuffle is the perfect shuffle: it rotates n bits left by one.
func Shuffle(n int) Perm { return rotate(n, min(1, n)) }

// Unshuffle is the inverse of Shuffle.
func Unshuffle(n int) Perm { return Shuffle(n).Inverse() }

// Transpose swaps the halves of an even number n of bits.
func Transpose(n int) Perm { return rotate(n, n/2) }

func rotate(n, by int) Perm {
	return tabulate(1<<n, func(x int) int { return (x<<by | x>>(n-by)) & (1<<n - 1) })
}

// Butterfly swaps the highest and the lowest of n bits.
func Butterfly(n int) Perm {
	top := max(n-1, 0)
	return tabulate(1<<n, func(x int) int {
		differ := (x ^ x>>top) & 1
		return x ^ differ ^ differ<<top
	})
}

// Reversal reverses the order of n bits.
func Reversal(n int) Perm {
	return tabulate(1<<n, func(x int) int { return int(bits.Reverse64(uint64(x)) >> (64 - n)) })
}

// Sub applies p to the low bits of an n-bit address: within each block of len(p) lines.
func (p Perm) Sub(n int) Perm {
	return tabulate(1<<n, func(x int) int { return x - x%len(p) + p[x%len(p)] })
}

// Super applies p to the high bits of an n-bit address: it moves len(p) blocks as wholes.
func (p Perm) Super(n int) Perm {
	block := 1 << n / len(p)
	return tabulate(1<<n, func(x int) int { return p[x/block]*block + x%block })
}

// Then applies p first and q, which has the same size, after it.
func (p Perm) Then(q Perm) Perm { return tabulate(len(p), func(x int) int { return q[p[x]] }) }

// Inverse undoes p.
func (p Perm) Inverse() Perm {
	inverse := make(Perm, len(p))
	for x, y := range p {
		inverse[y] = x
	}
	return inverse
}

// Cycles returns the cycles of p, fixed points included, each from its least member.
func (p Perm) Cycles() [][]int {
	var cycles [][]int
	seen := make([]bool, len(p))
	for first := range p {
		var cycle []int
		for x := first; !seen[x]; x = p[x] {
			seen[x], cycle = true, append(cycle, x)
		}
		if cycle != nil {
			cycles = append(cycles, cycle)
		}
	}
	return cycles
}

// String returns p in cycle notation, such as "(0)(1 2)(3)".
func (p Perm) String() string {
	var b strings.Builder
	for _, cycle := range p.Cycles() {
		b.WriteString("(" + strings.Trim(fmt.Sprint(cycle), "[]") + ")")
	}
	return b.String()
}

// Table returns two aligned lines: each x above its image.
func (p Perm) Table() string {
	var above, below strings.Builder
	width := len(fmt.Sprint(len(p) - 1))
	for x, y := range p {
		fmt.Fprintf(&above, " %*d", width, x)
		fmt.Fprintf(&below, " %*d", width, y)
	}
	return "from" + above.String() + "\nto  " + below.String() + "\n"
}
