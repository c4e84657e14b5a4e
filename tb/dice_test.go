package tb

import (
	"math"
	"math/bits"
	"testing"
)

func TestTossesIsALogarithm(t *testing.T) {
	d := newDice(1, 0)
	for range 10000 {
		twin := d
		if got, want := d.tosses(), 64-math.Log2(float64(twin.word())); math.Abs(got-want) > 1e-5 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestLanesHitWithTheirOdds(t *testing.T) {
	const draws = 10000
	d := newDice(1, 0)
	for _, p := range []float64{0, 0.01, 0.25, 0.3, 0.999} {
		hits := 0
		for range draws {
			hits += bits.OnesCount64(d.lanes(oddsOf(p)))
		}
		if got := float64(hits) / (64 * draws); math.Abs(got-p) > 0.003 {
			t.Errorf("odds of %v hit %v", p, got)
		}
	}
}

func TestPercentileOfLatencies(t *testing.T) {
	for _, scale := range []int{1, 1000} {
		var l latencies
		for latency := 1; latency <= 1000; latency++ {
			l.add(latency * scale)
		}
		var r Result
		l.report(&r)
		if want := 990 * scale; r.LatencyP99 < want || r.LatencyP99 > want+want/2048 || r.LatencyMean != 500.5*float64(scale) {
			t.Errorf("got %+v, want a 99th percentile of %d", r, want)
		}
	}
}
