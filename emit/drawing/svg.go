package drawing

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
)

// Overlay is what a picture shows on top of the fabric.
type Overlay struct {
	Title string
	Marks Marks
	// Use holds for each wire the share of cycles in which it carried a flit, or NaN. It may be nil.
	Use []float64
	// FullUse is the use that gets the hottest colour.
	FullUse float64
}

// Sizes in pixels, and in units of the drawing.
const (
	unit       = 56
	maxPixels  = 1600
	margin     = 0.45
	nodeRadius = 0.24
	endRadius  = 0.17
	switchSide = 0.5
	busHeight  = 0.12
	maxLabels  = 1500 // beyond this many parts, labels could not be read
)

const (
	ink       = "#24303f"
	wireColor = "#8b98a9"
	fadedWire = "#c3cbd6"
	alarm     = "#d92d20"
)

// Palette holds the colours of paths and curves, which stay apart for colour-blind readers.
var Palette = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a4fc4", "#5c5c5c"}

var groupFills = []string{"#dbe9f8", "#fde7cf", "#d8f0e1", "#efdff3", "#fbf2c4", "#d5f0f3", "#f9dcdc", "#e4e7ec"}

// canvas collects SVG elements and the box that holds them.
type canvas struct {
	strings.Builder
	low, high point
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) cover(points ...point) {
	for _, p := range points {
		c.low, c.high = point{min(c.low.x, p.x), min(c.low.y, p.y)}, point{max(c.high.x, p.x), max(c.high.y, p.y)}
	}
}

// WriteSVG writes a picture that stands alone or inside an HTML page.
func (d Drawing) WriteSVG(w io.Writer, overlay Overlay) error {
	c := &canvas{low: point{math.Inf(1), math.Inf(1)}, high: point{math.Inf(-1), math.Inf(-1)}}
	curves := d.curves()
	c.printf(`<g fill="none" stroke-linecap="round">`)
	d.drawWires(c, curves, overlay)
	drawPaths(c, curves, overlay.Marks.Paths)
	c.printf(`</g><g stroke="%s" stroke-width="1.2">`, ink)
	for i, part := range d.Parts {
		drawPart(c, part, overlay.Marks.States[i], slices.Contains(overlay.Marks.Conflicts, i))
	}
	c.printf(`</g><g fill="%s" text-anchor="middle" font-family="system-ui, sans-serif">`, ink)
	for i, part := range d.Parts {
		if len(d.Parts) <= maxLabels {
			drawLabel(c, part, overlay.Marks.States[i] != "")
		}
	}
	c.printf(`</g>`)
	if len(d.Parts) == 0 {
		c.cover(point{})
	}
	corner := c.low.plus(point{margin, margin}, -1).scaled(unit)
	size := c.high.plus(point{margin, margin}, 1).scaled(unit).plus(corner, -1)
	shown := size.scaled(min(1, maxPixels/max(size.x, size.y)))
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%.0f" height="%.0f" viewBox="%.0f %.0f %.0f %.0f" style="background:#fff">`+
		"\n<title>%s</title>\n%s</svg>\n", shown.x, shown.y, corner.x, corner.y, size.x, size.y, html.EscapeString(overlay.Title), c)
	return err
}

func (d Drawing) drawWires(c *canvas, curves []curve, overlay Overlay) {
	for i, wire := range d.Wires {
		color, width, tip := wireColor, 1.6, ""
		switch {
		case overlay.Use != nil && !math.IsNaN(overlay.Use[i]):
			share := overlay.Use[i] / cmp.Or(overlay.FullUse, 1)
			color, width = Heat(share), 2+3*share
			tip = fmt.Sprintf("<title>%s to %s: %.1f%% busy</title>",
				html.EscapeString(d.Parts[wire.From].Label), html.EscapeString(d.Parts[wire.To].Label), 100*overlay.Use[i])
		case overlay.Use != nil || overlay.Marks.Paths != nil:
			color = fadedWire
		}
		c.cover(curves[i].from, curves[i].at(0.5), curves[i].to)
		c.printf(`<path d="%s" stroke="%s" stroke-width="%.1f">%s</path>`, curves[i], color, width, tip)
		if wire.OneWay && d.Parts[wire.From].Kind == d.Parts[wire.To].Kind && d.Parts[wire.To].Kind == NodePart {
			c.printf(`<path d="%s" fill="%s"/>`, curves[i].arrowhead(0.09+width/unit), color)
		}
	}
}

// drawPaths puts paths that share a wire side by side.
func drawPaths(c *canvas, curves []curve, paths [][]int) {
	const width = 3.5
	sharers, drawn := map[int]int{}, map[int]int{}
	for _, wire := range slices.Concat(paths...) {
		sharers[wire]++
	}
	for i, path := range paths {
		c.printf(`<g class="path" stroke="%s" stroke-width="%g">`, Palette[i%len(Palette)], width)
		for _, wire := range path {
			place := float64(drawn[wire]) - float64(sharers[wire]-1)/2
			c.printf(`<path d="%s"/>`, curves[wire].beside(place*min(width, 20/float64(sharers[wire]))/unit))
			drawn[wire]++
		}
		c.printf(`</g>`)
	}
}

// box returns the middle of a part and half its size.
func (p Part) box() (middle, half point) {
	usual := map[PartKind]point{NodePart: {2 * nodeRadius, 2 * nodeRadius}, EndpointPart: {2 * endRadius, 2 * endRadius},
		SwitchPart: {switchSide, switchSide}, BusPart: {1, busHeight}}[p.Kind]
	middle, half = point{p.X, p.Y}, point{cmp.Or(p.Width, usual.x) / 2, cmp.Or(p.Height, usual.y) / 2}
	if p.Kind == BusPart {
		middle.x += half.x
	}
	return middle, half
}

func drawPart(c *canvas, part Part, state string, conflict bool) {
	middle, half := part.box()
	corner, size := middle.plus(half, -1).scaled(unit), half.scaled(2*unit)
	c.cover(middle.plus(half, -1), middle.plus(half, 1))
	fill, rounding, extra := groupFills[max(part.Group, 0)%len(groupFills)], min(size.x, size.y)/2, ""
	switch part.Kind {
	case EndpointPart:
		fill = "#fff"
	case SwitchPart:
		rounding = 4
	}
	if conflict {
		fill, extra = "#fee4e2", fmt.Sprintf(` class="conflict" stroke="%s" stroke-width="3"`, alarm)
	}
	c.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f" fill="%s"%s/>`, corner.x, corner.y, size.x, size.y, rounding, fill, extra)

	// For each state, the inputs that the upper and the lower output take.
	sources := map[string][]float64{"straight": {-1, 1}, "exchange": {1, -1}, "upper": {-1, -1}, "lower": {1, 1}}[state]
	pin := min(0.5, 0.7*half.y) // lines are a unit apart
	for output, source := range sources {
		from, to := middle.plus(point{-half.x, source * pin}, 1), middle.plus(point{half.x, float64(2*output-1) * pin}, 1)
		c.printf(`<path class="%s" d="%s" stroke-width="1.8"/>`, state, straight(from, to))
	}
}

func drawLabel(c *canvas, part Part, hasState bool) {
	if part.Label == "" || hasState {
		return
	}
	middle, half := part.box()
	letters := float64(len([]rune(part.Label)))
	size := min(12, (2*half.x*unit-3)/(0.62*letters))
	if part.Kind == BusPart {
		middle, size = point{middle.x - half.x + 0.05 + letters*0.055, middle.y - 0.2}, 11
		c.cover(middle)
	}
	c.printf(`<text x="%.1f" y="%.1f" font-size="%.1f">%s</text>`, middle.x*unit, middle.y*unit+0.35*size, size, html.EscapeString(part.Label))
}
