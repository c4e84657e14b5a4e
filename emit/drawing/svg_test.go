package drawing

import (
	"bytes"
	"encoding/xml"
	"math"
	"testing"
)

// ring returns nodes in a row, the last linked back to the first.
func ring(nodes int) Drawing {
	var d Drawing
	for i := range nodes {
		next := (i + 1) % nodes
		d.Parts = append(d.Parts, Part{X: float64(i)})
		d.Wires = append(d.Wires, Wire{From: i, To: next, X1: float64(i), X2: float64(next)})
	}
	return d
}

func TestWiresKeepClearOfOtherNodes(t *testing.T) {
	for _, nodes := range []int{3, 4, 8} {
		d := ring(nodes)
		for i, c := range d.curves() {
			if isStraight := c == straight(c.from, c.to); isStraight != (i < nodes-1) {
				t.Errorf("%d nodes: wire %d is %s", nodes, i, c)
			}
			for step := range 200 {
				p := c.at(float64(step) / 200)
				nearest := int(math.Round(p.x))
				if nearest != d.Wires[i].From && nearest != d.Wires[i].To && p.plus(point{float64(nearest), 0}, -1).length() < nodeRadius*0.75 {
					t.Fatalf("%d nodes: wire %d runs through node %d", nodes, i, nearest)
				}
			}
		}
	}
}

func TestTwoWiresBetweenOnePairStayApart(t *testing.T) {
	if curves := ring(2).curves(); curves[0].at(0.5).plus(curves[1].at(0.5), -1).length() < 0.1 {
		t.Errorf("%s and %s overlap", curves[0], curves[1])
	}
}

func TestPictureIsXMLThatKeepsText(t *testing.T) {
	const text = `<b a="1">&`
	d := ring(3)
	d.Parts[0].Label, d.Parts[1].Kind = text, SwitchPart
	var svg bytes.Buffer
	err := d.WriteSVG(&svg, Overlay{Title: text, Use: []float64{0, 0.5, math.NaN()}, FullUse: 0.5,
		Marks: Marks{Paths: [][]int{{0, 1}, {1}}, States: map[int]string{1: "exchange"}, Conflicts: []int{1}}})
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		Title  string   `xml:"title"`
		Labels []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &got); err != nil || got.Title != text || len(got.Labels) != 1 || got.Labels[0] != text {
		t.Errorf("got %+v, %v", got, err)
	}
	for mark, want := range map[string]int{`class="path"`: 2, `class="exchange"`: 2, `class="conflict"`: 1, "% busy": 2, Heat(1): 1, "NaN": 0} {
		if got := bytes.Count(svg.Bytes(), []byte(mark)); got != want {
			t.Errorf("%s occurs %d times, want %d", mark, got, want)
		}
	}
}
