package blockdesign

import (
	"slices"
	"strings"
	"testing"
)

func TestKnownOffsets(t *testing.T) {
	for _, c := range []struct {
		offsets              []int
		paths, points, delta int
		optimal              bool
	}{
		{[]int{3, 0, 1}, 1, 7, 0, true},
		{[]int{0, 1, 2}, 1, 5, 2, false},
		{[]int{0, 1, 2, 4, 8, 11, 16}, 2, 21, 2, true},
		{[]int{0, 1, 2, 5, 8, 17, 28, 39, 53, 63, 82}, 1, 95, 16, false},
		{[]int{0, 1, 2, 3, 5, 10, 14, 17, 25, 27, 33, 39}, 3, 43, 6, false},
	} {
		d, err := FromOffsets(c.offsets, c.paths)
		if err != nil || d.Points != c.points || d.Delta() != c.delta || d.Optimal != c.optimal || !slices.Equal(d.Offsets, c.offsets) {
			t.Errorf("got %+v, %v, want %+v", d, err, c)
		}
	}
}

func TestBadOffsetsAreRefused(t *testing.T) {
	for want, offsets := range map[string][]int{
		"0 and 1 share 0 switches": {0, 2, 4, 6}, "0 and 1 share 3 switches": {0, 1, 2, 3},
		"given twice": {0, 1, 1}, "outside 0 to 6": {0, 1, -4}, "use 2 to": {0},
	} {
		if _, err := FromOffsets(offsets, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", offsets, err, want)
		}
	}
}

func TestCascades(t *testing.T) {
	for _, c := range []struct {
		radix, paths int
		endpoints    []int
	}{{3, 1, []int{7, 14, 28, 63}}, {4, 1, []int{13, 39, 117}}, {5, 2, []int{11, 22, 44}}} {
		d, links := search(t, c.radix, c.paths, Options{}), 1
		for level, want := range c.endpoints {
			w, err := d.Wire(level + 1)
			if err != nil || w.Endpoints != want {
				t.Fatalf("%+v at level %d: %v", c, level+1, err)
			}
			links *= c.radix
			for from, own := range w.Links {
				shared := map[int]int{}
				for _, l := range own {
					for _, to := range w.Switches[l.Switch] {
						shared[to]++
					}
				}
				for to := range want {
					if shared[to] < c.paths || shared[from] != links {
						t.Fatalf("%+v at level %d: %d, on %d links, shares %d switches with %d", c, level+1, from, shared[from], shared[to], to)
					}
				}
			}
		}
	}
}

func TestLinkKLeadsToTheSwitchLessItsOffset(t *testing.T) {
	w, err := Design{Points: 7, Paths: 1, Offsets: []int{0, 1, 3}}.Wire(1)
	if err != nil || !slices.Equal(w.Switches[2], []int{2, 1, 6}) || !slices.Equal(w.Links[6], []Link{{0, 1}, {2, 2}, {6, 0}}) {
		t.Errorf("got %+v, %v", w, err)
	}
}

func TestPointlessAndHugeCascadesAreRefused(t *testing.T) {
	for c, want := range map[[3]int]string{{4, 2, 2}: "use 1 level", {3, 1, 0}: "1 or more", {3, 1, 1 << 40}: "at most 5", {12, 1, 2}: "at most 1"} {
		if _, err := search(t, c[0], c[1], Options{}).Wire(c[2]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", c, err, want)
		}
	}
}
