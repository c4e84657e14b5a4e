package netlist_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/netlist"
)

// eachSize runs a benchmark on fabrics of growing size. Where the hardware grows tenfold, time and
// memory should grow no more than twelvefold.
func eachSize(b *testing.B, run func(*testing.B, netlist.Description)) {
	for _, row := range []struct{ words, sizes string }{
		{"mesh --size", "10x10 32x32 64x64"}, {"torus --size", "10x10 32x32"}, {"ring --size", "102 1024"},
		{"hypercube --size", "128 1024 4096"}, {"barrel --size", "128 1024"}, {"fattree --size", "64 1024"},
		{"shuffle --size", "128 1024"}, {"star --size", "81 256"}, {"omega --size", "128 1024 4096"},
		{"benes --size", "128 1024"}, {"crossbar --size", "81 256"}, {"bus --size", "26 256"},
		{"tokenring --size", "102 1024"}, {"barrier --size", "10x10 32x32"}, {"blockdesign --radix", "18 32"},
	} {
		for size := range strings.FieldsSeq(row.sizes) {
			d, err := netlist.FromWords(row.words + " " + size)
			if err != nil {
				b.Fatal(err)
			}
			b.Run(row.words+" "+size, func(b *testing.B) { run(b, d) })
		}
	}
	for _, links := range []int{2048, 16000} {
		b.Run(fmt.Sprint("custom, 1024 nodes, ", links, " links"), func(b *testing.B) { run(b, ringWithChords(1024, links)) })
	}
}

func ringWithChords(nodes, links int) netlist.Description {
	d, random := netlist.Description{Kind: "custom"}, rand.New(rand.NewPCG(1, 1))
	for i := range links {
		stride := 1
		if i >= nodes {
			stride += random.IntN(nodes - 1)
		}
		d.Links = append(d.Links, [2]int{i % nodes, (i + stride) % nodes})
	}
	return d
}

func BenchmarkBuild(b *testing.B) {
	eachSize(b, func(b *testing.B, d netlist.Description) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := netlist.Build(b.Context(), d); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkInfo grows with the pairs of endpoints, since the means that Info gives are over all of them.
func BenchmarkInfo(b *testing.B) {
	eachSize(b, func(b *testing.B, d netlist.Description) {
		b.ReportAllocs()
		for b.Loop() {
			f, err := netlist.Plan(b.Context(), d)
			if err != nil {
				b.Fatal(err)
			}
			f.Info()
		}
	})
}
