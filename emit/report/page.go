package report

import (
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
)

// page is what the template reads.
type page []Fabric

// line is a row of a table with a column for each fabric.
type line struct {
	Name  string
	Cells []cell
}

type cell struct {
	Text string
	Mark bool // the best value, or one that sets the fabric apart
}

func (p page) Title() string {
	titles := make([]string, len(p))
	for i, f := range p {
		titles[i] = f.Title
	}
	return strings.Join(titles, " · ")
}

func (p page) HasCurves() bool {
	return slices.ContainsFunc(p, func(f Fabric) bool { return f.Curve != nil })
}

func (p page) HasUse() bool {
	return slices.ContainsFunc(p, func(f Fabric) bool { return f.Use != nil })
}

// UseScale returns the round percentage at which the colours of all heat maps end.
func (p page) UseScale() float64 {
	scale := 10.0
	for _, f := range p {
		scale = max(scale, 10*math.Ceil(f.PeakUse()/10))
	}
	return scale
}

// Traffic names the traffic of each fabric, or once if it is the same for all.
func (p page) Traffic() string {
	var each, distinct []string
	for _, f := range p {
		if f.Curve != nil {
			each, distinct = append(each, f.Title+": "+f.Traffic), append(distinct, f.Traffic)
		}
	}
	if len(slices.Compact(distinct)) == 1 {
		return distinct[0]
	}
	return strings.Join(each, ". ")
}

// figure is a number by which fabrics are ranked.
type figure struct {
	name, format string // an empty format is for counts
	better       func(a, b float64) float64
	ofCurve      bool
	value        func(Fabric) float64
}

var figures = []figure{
	{"Saturation, flits per endpoint per cycle", "%.2f", math.Max, true, func(f Fabric) float64 { return f.Curve.Saturation }},
	{"Zero-load latency, cycles", "%.1f", math.Min, true, func(f Fabric) float64 { return f.Curve.ZeroLoadLatency }},
	{"Gates", "", math.Min, false, func(f Fabric) float64 { return float64(f.Size.Gates) }},
	{"Saturation per million gates", "%#.3g", math.Max, true, func(f Fabric) float64 { return f.Curve.Saturation * 1e6 / float64(max(f.Size.Gates, 1)) }},
	{"Flip-flops", "", math.Min, false, func(f Fabric) float64 { return float64(f.Size.FlipFlops) }},
	{"Memory bits", "", math.Min, false, func(f Fabric) float64 { return float64(f.Size.MemoryBits) }},
	{"LUT6, estimated", "", math.Min, false, func(f Fabric) float64 { return float64(f.Size.LUT6) }},
	{"LUT4, estimated", "", math.Min, false, func(f Fabric) float64 { return float64(f.Size.LUT4) }},
}

const absent = "–"

func (g figure) text(value float64) string {
	if g.format == "" {
		return grouped(int(value))
	}
	return fmt.Sprintf(g.format, value)
}

// Figures returns the headline numbers, with the best of each marked.
func (p page) Figures() []line {
	var lines []line
	for _, g := range figures {
		l, values := line{Name: g.name}, []float64{}
		for _, f := range p {
			text := absent
			if !g.ofCurve || f.Curve != nil {
				values, text = append(values, g.value(f)), g.text(g.value(f))
			}
			l.Cells = append(l.Cells, cell{Text: text})
		}
		if len(values) > 0 {
			best := g.text(g.better(slices.Min(values), slices.Max(values)))
			lines = append(lines, l.marking(func(text string) bool { return text == best }))
		}
	}
	return append(lines, p.lines(func(f Fabric) []Row { return f.Measured })...)
}

// marking marks the chosen cells, unless all are alike.
func (l line) marking(chosen func(text string) bool) line {
	differ := slices.ContainsFunc(l.Cells, func(c cell) bool { return c.Text != l.Cells[0].Text })
	for i, c := range l.Cells {
		l.Cells[i].Mark = differ && chosen(c.Text)
	}
	return l
}

func (p page) Properties() []line { return p.lines(func(f Fabric) []Row { return f.Properties }) }

// Settings marks the lines on which the fabrics differ.
func (p page) Settings() []line {
	lines := p.lines(func(f Fabric) []Row { return f.Settings })
	for i, l := range lines {
		lines[i] = l.marking(func(string) bool { return true })
	}
	return lines
}

// lines joins the rows of all fabrics by name.
func (p page) lines(rowsOf func(Fabric) []Row) []line {
	var lines []line
	for column, f := range p {
		for _, row := range rowsOf(f) {
			i := slices.IndexFunc(lines, func(l line) bool { return l.Name == row.Name })
			if i < 0 {
				i, lines = len(lines), append(lines, line{row.Name, slices.Repeat([]cell{{Text: absent}}, len(p))})
			}
			lines[i].Cells[column].Text = row.Value
		}
	}
	return lines
}

// Charts returns latency and throughput against load and, in a comparison, area against throughput.
func (p page) Charts() ([]template.HTML, error) {
	charts := []func(io.Writer, []Fabric) error{WriteLatencyChart, writeThroughputChart}
	if len(p) > 1 {
		charts = append(charts, writeAreaChart)
	}
	var all []template.HTML
	for _, chart := range charts {
		svg, err := inline(func(w io.Writer) error { return chart(w, p) })
		if err != nil {
			return nil, err
		}
		all = append(all, svg)
	}
	return all, nil
}

// table is what the template of that name reads.
type table struct {
	Fabrics page
	Lines   []line
}

func (p page) Table(lines []line) table { return table{p, lines} }
