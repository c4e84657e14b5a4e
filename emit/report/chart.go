package report

import (
	"fmt"
	imagecolor "image/color"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

const offeredLabel = "offered load (flits per endpoint per cycle)"

// WriteLatencyChart writes the fabrics' curves as SVG, with their confidence intervals.
func WriteLatencyChart(w io.Writer, fabrics []Fabric) error {
	c := newChart("Latency against load", offeredLabel, "mean latency (cycles)")
	ceiling, reach := 0.0, 0.0
	for i, f := range fabrics {
		if f.Curve == nil {
			continue
		}
		var bars struct {
			plotter.XYs
			plotter.YErrors
		}
		for _, p := range f.Curve.Points {
			bars.XYs = append(bars.XYs, plotter.XY{X: p.Load, Y: p.Latency})
			bars.YErrors = append(bars.YErrors, struct{ Low, High float64 }{p.Margin, p.Margin})
		}
		c.curve(i, f.Title, bars.XYs)
		errors, err := plotter.NewYErrorBars(bars)
		if err != nil {
			return err
		}
		errors.Color, errors.CapWidth = ink(i), 4
		c.Add(errors)
		ceiling = max(ceiling, 5*f.Curve.ZeroLoadLatency) // beyond saturation, latency only measures the length of the run
		reach = max(reach, 1.25*f.Curve.Saturation, f.Curve.Points[len(f.Curve.Points)/2].Load)
	}
	c.X.Max, c.Y.Max = min(c.X.Max, reach), min(c.Y.Max*1.1, ceiling)
	return c.write(w)
}

func writeThroughputChart(w io.Writer, fabrics []Fabric) error {
	c := newChart("Throughput against load", offeredLabel, "accepted load")
	for i, f := range fabrics {
		if f.Curve == nil {
			continue
		}
		var points plotter.XYs
		for _, p := range f.Curve.Points {
			points = append(points, plotter.XY{X: p.Load, Y: p.Accepted})
		}
		c.curve(i, f.Title, points)
	}
	c.Y.Max *= 1.1
	return c.write(w)
}

func writeAreaChart(w io.Writer, fabrics []Fabric) error {
	c := newChart("Area against throughput", "thousand gates", "saturation load")
	for i, f := range fabrics {
		if f.Curve != nil {
			point := plotter.XYs{{X: float64(f.Size.Gates) / 1000, Y: f.Curve.Saturation}}
			c.curve(i, f.Title, point)
			c.Add(marks(i, point, 5.5))
		}
	}
	c.X.Max, c.Y.Max = c.X.Max*1.1, c.Y.Max*1.15
	return c.write(w)
}

type chart struct {
	*plot.Plot
	legend plot.Legend // stands below the plot, where no curve can cross it
	curves int
}

func newChart(title, x, y string) *chart {
	c := &chart{Plot: plot.New(), legend: plot.NewLegend()}
	c.Title.Text, c.X.Label.Text, c.Y.Label.Text = title, x, y
	c.Title.Padding, c.legend.Left, c.legend.XOffs, c.legend.Padding = 8, true, 36, 2
	sans := func(size vg.Length) font.Font { return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size} }
	c.Title.TextStyle.Font, c.legend.TextStyle.Font = sans(12), sans(10)
	for _, axis := range []*plot.Axis{&c.X, &c.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans(10), sans(9), 5
		axis.Tick.Marker, axis.Tick.Length, axis.Padding = plot.TickerFunc(roundTicks), 3, 0
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = imagecolor.Gray{Y: 228}, imagecolor.Gray{Y: 228}
	c.Add(grid)
	return c
}

var glyphs = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}

func marks(i int, points plotter.XYs, radius vg.Length) *plotter.Scatter {
	return &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: ink(i), Radius: radius, Shape: glyphs[i%len(glyphs)]}}
}

// curve adds the points of the i-th fabric.
func (c *chart) curve(i int, name string, points plotter.XYs) {
	line := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: ink(i), Width: 1.5}}
	c.Add(line, marks(i, points, 2.5))
	c.legend.Add(name, line, marks(i, points, 2.5))
	c.curves++
}

func (c *chart) write(w io.Writer) error {
	c.X.Min, c.Y.Min, c.X.Max, c.Y.Max = 0, 0, max(c.X.Max*1.03, 1e-3), max(c.Y.Max, 1e-3)
	below := vg.Length(6 + 12*c.curves)
	canvas := vgsvg.New(330, 225+below)
	c.Draw(draw.Crop(draw.New(canvas), 2, -8, below, -2))
	c.legend.Draw(draw.Crop(draw.New(canvas), 0, 0, 2, 0))
	_, err := canvas.WriteTo(w)
	return err
}

// roundTicks steps from 0 by 1, 2 or 5 times a power of ten.
func roundTicks(_, top float64) []plot.Tick {
	step := math.Pow(10, math.Floor(math.Log10(top))-1)
	for _, factor := range []float64{2, 2.5, 2, 2} {
		if top/step > 8 {
			step *= factor
		}
	}
	var ticks []plot.Tick
	for i := 0.0; i*step <= top; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: strconv.FormatFloat(i*step, 'f', -1, 32)})
	}
	return ticks
}

func ink(i int) imagecolor.Color {
	c := imagecolor.RGBA{A: 255}
	_, _ = fmt.Sscanf(color(i), "#%02x%02x%02x", &c.R, &c.G, &c.B)
	return c
}
