// Barriertime plots the time of a barrier against the number of groups and the
// size of the mesh, as SVG:
//
//	go run ./docs/examples/barriertime > docs/barrier-time.svg
package main

import (
	"context"
	"io"
	"log"
	"os"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

// A panel varies one thing, which gives the mesh's side and the number of groups.
type panel struct {
	title, label string
	values       []int
	setting      func(value int) (side, groups int)
}

var panels = []panel{
	{"16x16 mesh", "concurrent groups", []int{1, 2, 4, 8, 16, 32, 64, 128}, func(groups int) (int, int) { return 16, groups }},
	{"8 concurrent groups", "side of the mesh", []int{4, 8, 16, 32, 64}, func(side int) (int, int) { return side, 8 }},
}

func main() {
	if err := write(os.Stdout, panels); err != nil {
		log.Fatal(err)
	}
}

func write(out io.Writer, panels []panel) error {
	plot.DefaultFont.Variant = "Sans"
	canvas := vgsvg.New(vg.Length(330*len(panels)), 260)
	tiles := draw.Tiles{Rows: 1, Cols: len(panels)}
	for i, p := range panels {
		chart, err := p.chart()
		if err != nil {
			return err
		}
		chart.Draw(tiles.At(draw.New(canvas), i, 0))
	}
	_, err := canvas.WriteTo(out)
	return err
}

func (p panel) chart() (*plot.Plot, error) {
	chart := plot.New()
	chart.Title.Text, chart.X.Label.Text, chart.Y.Label.Text = p.title, p.label, "cycles"
	var ticks plot.ConstantTicks
	for _, value := range p.values {
		ticks = append(ticks, plot.Tick{Value: float64(value), Label: strconv.Itoa(value)})
	}
	chart.X.Scale, chart.X.Tick.Marker, chart.Legend.Top, chart.Legend.Left = plot.LogScale{}, ticks, true, true
	for i, root := range []netlist.Root{netlist.Corner, netlist.Center} {
		worst, mean, err := p.measure(root)
		if err != nil {
			return nil, err
		}
		for j, name := range []string{"worst", "mean"} {
			line, marks, err := plotter.NewLinePoints([]plotter.XYs{worst, mean}[j])
			if err != nil {
				return nil, err
			}
			line.Color, line.Dashes, line.Width = plotutil.Color(2*i), plotutil.Dashes(j), 1.5
			marks.Color, marks.Shape = line.Color, draw.CircleGlyph{}
			chart.Add(line, marks)
			chart.Legend.Add(string(root)+", "+name, line)
		}
	}
	chart.X.Max, chart.Y.Min, chart.Y.Max = 1.2*chart.X.Max, 0, 1.4*chart.Y.Max
	return chart, nil
}

func (p panel) measure(root netlist.Root) (worst, mean plotter.XYs, err error) {
	for _, value := range p.values {
		side, groups := p.setting(value)
		fabric, err := netlist.Build(context.Background(),
			netlist.Description{Kind: "barrier", Size: netlist.Size{side, side}, Layers: 16, Virtual: 8, Root: root})
		if err != nil {
			return nil, nil, err
		}
		traffic := tb.Clean()
		traffic.Groups = groups
		result, err := tb.Simulate(context.Background(), fabric, traffic)
		if err == nil {
			err = result.Err()
		}
		if err != nil {
			return nil, nil, err
		}
		worst = append(worst, plotter.XY{X: float64(value), Y: float64(result.LatencyMax)})
		mean = append(mean, plotter.XY{X: float64(value), Y: result.LatencyMean})
	}
	return worst, mean, nil
}
