// Package report writes what is known of one or more fabrics as a single HTML
// page, which needs no network and no scripts.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/emit/drawing"
)

// Fabric is one column of a page.
type Fabric struct {
	Title, Summary string
	Drawing        drawing.Drawing
	Settings       []Row
	Properties     []Row
	Size           *area.Report
	Traffic        string // the traffic of Curve and Use, in words
	Curve          *Curve // nil if the fabric carries no packets
	Measured       []Row  // results of a fabric that has no curve
	Use            []float64
	UseLoad        float64 // the offered load at which Use was measured
	Commands       []string
}

// Row is a named value.
type Row struct{ Name, Value string }

// Curve is latency against load.
type Curve struct {
	ZeroLoadLatency, Saturation float64
	Points                      []Point
}

// Point is the outcome of one load. Margin is half the width of the mean's 95% confidence interval.
type Point struct{ Load, Accepted, Latency, Margin, P99 float64 }

//go:embed page.html
var pageText string

// Write writes the page. Several fabrics stand side by side.
func Write(w io.Writer, fabrics []Fabric) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"color":   color,
		"grouped": grouped,
		"heat":    drawing.Heat,
		"percent": func(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) },
	}).Parse(pageText)
	if err != nil {
		return err
	}
	return t.Execute(w, page(fabrics))
}

func color(i int) string { return drawing.Palette[i%len(drawing.Palette)] }

func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// inline runs a writer of SVG, whose escaping is its own affair.
func inline(write func(io.Writer) error) (template.HTML, error) {
	var text strings.Builder
	err := write(&text)
	_, svg, _ := strings.Cut(text.String(), "<svg")
	return template.HTML("<svg" + svg), err
}

// Picture returns the fabric's drawing.
func (f Fabric) Picture() (template.HTML, error) {
	return inline(func(w io.Writer) error { return f.Drawing.WriteSVG(w, drawing.Overlay{Title: f.Title}) })
}

// HeatMap returns the drawing with each link coloured by its use, on a scale up to a percentage.
func (f Fabric) HeatMap(scale float64) (template.HTML, error) {
	return inline(func(w io.Writer) error {
		return f.Drawing.WriteSVG(w, drawing.Overlay{Title: "Link use of " + f.Title, Use: f.Use, FullUse: scale / 100})
	})
}

// PeakUse returns the use of the busiest link, in percent.
func (f Fabric) PeakUse() float64 {
	peak := 0.0
	for _, share := range f.Use {
		if share > peak { // false for NaN
			peak = share
		}
	}
	return 100 * peak
}

// maxModules is the number of bars that a fabric's modules get.
const maxModules = 12

// Largest returns the modules from the largest down, the smallest of many summed into one.
func (f Fabric) Largest() []area.Module {
	modules := slices.DeleteFunc(slices.Clone(f.Size.Modules), func(m area.Module) bool { return m.Gates == 0 })
	if len(modules) <= maxModules {
		return modules
	}
	rest := area.Module{Name: strconv.Itoa(len(modules)-maxModules+1) + " others"}
	for _, m := range modules[maxModules-1:] {
		rest.Instances += m.Instances
		rest.Gates += m.Gates
	}
	return append(modules[:maxModules-1], rest)
}
