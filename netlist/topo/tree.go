package topo

import (
	"fmt"
	"math/bits"
)

// Star returns a hub, router 0, whose port i leads to port 0 of router i+1.
func Star(n int) (*Graph, error) {
	if err := checkSize("star", n); err != nil {
		return nil, err
	}
	spokes := make([][2]int, n-1)
	for i := range spokes {
		spokes[i] = [2]int{0, i + 1}
	}
	g := fromLinks(sizedName("star", n), n, spokes, nil)
	rim := max(n-1, 6) // with fewer, the spokes would be shorter than a unit
	g.Layout = []Point{{radius(rim), radius(rim)}}
	for i := range spokes {
		g.Layout = append(g.Layout, onRim(radius(rim), i, n-1))
	}
	return g, nil
}

// Tree returns a binary tree, complete if n is 2^k-1 and otherwise with its last level filled
// from the left. Ports 0 and 1 of router x lead to its children 2x+1 and 2x+2, and port 2 to
// its parent.
func Tree(n int) (*Graph, error) {
	if err := checkSize("tree", n); err != nil {
		return nil, err
	}
	g := newGraph(sizedName("tree", n), n, 3)
	for child := 1; child < n; child++ {
		g.join(Port{(child - 1) / 2, (child - 1) % 2}, Port{child, 2})
	}
	height := bits.Len(uint(n)) - 1
	for x := range n {
		depth := bits.Len(uint(x+1)) - 1
		span := 1 << (height - depth) // leaves below x
		g.Layout = append(g.Layout, Point{float64((x+1-1<<depth)*span) + float64(span-1)/2, float64(depth)})
	}
	return g, nil
}

// FatTree returns the k-ary n-tree on a power of radix endpoints. A radix of 0 asks for 4 if
// the size allows it, and otherwise the smallest that does.
//
// Each level has size/radix routers, and router w of level l is number l·size/radix + w. Ports
// 0 to radix-1 lead down and the next radix lead up; the links between levels l and l+1 change
// digit l of w, in base radix, to the number of the port taken, counted from the first in that
// direction. At level 0 the downward ports have no links, and hold the endpoints instead:
// endpoint e is at port e%radix of router e/radix. So a router of level l has endpoint e below
// it if w/radix^l equals e/radix^(l+1), and reaches it by the port that digit l of e names.
func FatTree(size, radix int) (*Graph, error) {
	if radix == 0 {
		radix = defaultRadix(size)
	}
	if radix < 2 || radix > MaxEndpoints {
		return nil, fmt.Errorf("fattree radix %d is out of range: use 2 or more, with a size that is a power of it", radix)
	}
	top, err := orderOf("fattree", size, fmt.Sprint("a power of the radix ", radix),
		func(k int) int { return power(radix, k+1) })
	if err != nil {
		return nil, err
	}
	g := &Graph{Name: fmt.Sprintf("%d-ary %d-tree", radix, top+1)}
	width := size / radix
	for r := range (top + 1) * width {
		g.addRouter(2 * radix)
		g.Levels = append(g.Levels, r/width)
		g.Layout = append(g.Layout, Point{float64(r % width), float64(top - r/width)})
	}
	for r := range top * width {
		weight := power(radix, g.Levels[r])
		digit := r % width / weight % radix
		for up := range radix {
			g.join(Port{r, radix + up}, Port{r + width + (up-digit)*weight, digit})
		}
	}
	for e := range size {
		g.Endpoints = append(g.Endpoints, Port{e / radix, e % radix})
	}
	return g, nil
}

// defaultRadix falls back on 2, whose sizes are the closest together, for the error's sake.
func defaultRadix(size int) int {
	isPowerOf := func(radix int) bool {
		_, err := orderOf("", size, "", func(k int) int { return power(radix, k+1) })
		return err == nil
	}
	if isPowerOf(4) {
		return 4
	}
	for radix := 2; radix <= 3 || radix*radix <= min(size, MaxEndpoints); radix++ {
		if isPowerOf(radix) {
			return radix
		}
	}
	return 2
}

func power(base, exponent int) int {
	result := 1
	for range exponent {
		result *= base
	}
	return result
}
