// Package survey gathers all that a report shows of a fabric.
package survey

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/emit/report"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/tb/sweep"
)

// Of measures a built fabric. Link use is taken at the workload's load, or
// else a little below saturation. A fault of the fabric is a *sweep.Failure.
func Of(ctx context.Context, f *netlist.Fabric, w tb.Workload) (report.Fabric, error) {
	t, err := w.Over(tb.Clean(), f)
	if err != nil {
		return report.Fabric{}, err
	}
	kind, err := netlist.KindNamed(f.Description.Kind)
	if err != nil {
		return report.Fabric{}, err
	}
	info := f.Info()
	properties, err := netlist.FactsOf(info, info.Facts...)
	if err != nil {
		return report.Fabric{}, err
	}
	size, err := area.Estimate(ctx, f.Design)
	if err != nil {
		return report.Fabric{}, err
	}
	page := report.Fabric{
		Title: Title(f), Summary: sentence(kind.Summary), Drawing: f.Drawing(), Size: size,
		Settings: settings(f.Description, kind), Properties: rows(properties), Traffic: sentence(describe(t)),
		Commands: []string{f.Command("gen"), f.Command("info"), f.Command("area")},
	}
	switch f.Ports().Protocol {
	case netlist.Flits:
	case netlist.Packets:
		err = measureCurve(ctx, &page, f, w, t)
	default:
		err = measureOnce(ctx, &page, f, w, t)
	}
	page.Commands = append(page.Commands, f.Command("report", keys.Flags(&w)...))
	return page, err
}

// Title names a fabric in a few words.
func Title(f *netlist.Fabric) string {
	size := cmp.Or(f.Given.Size.String(), fmt.Sprint(f.Ports().Endpoints))
	return cmp.Or(f.Given.Name, f.Given.Kind+" "+size)
}

// TellApart adds to each title that several fabrics share the settings in which they differ.
func TellApart(fabrics []report.Fabric) {
	before := slices.Clone(fabrics)
	for i, f := range before {
		var own []string
		for _, setting := range f.Settings {
			if slices.ContainsFunc(before, func(g report.Fabric) bool { return g.Title == f.Title && !slices.Contains(g.Settings, setting) }) {
				own = append(own, fmt.Sprintf("%s %.16s", setting.Name, setting.Value))
			}
		}
		fabrics[i].Title = strings.Join(append([]string{f.Title}, own[:min(len(own), 3)]...), ", ")
	}
}

func measureCurve(ctx context.Context, page *report.Fabric, f *netlist.Fabric, w tb.Workload, t tb.Traffic) error {
	model, err := sim.Compile(f.Design)
	if err != nil {
		return err
	}
	curve, err := sweep.Run(ctx, model, f, t, sweep.Options{})
	if err != nil {
		return err
	}
	page.Curve = Plot(curve)
	if w.Load == nil {
		t.Load = cmp.Or(math.Round(80*curve.Saturation)/100, curve.Points[len(curve.Points)/2].Load)
	}
	page.UseLoad = t.Load
	page.Use, err = tb.LinkUse(ctx, model, f, t)
	page.Commands = append(page.Commands, f.Command("sweep", keys.Flags(&w)...))
	return err
}

// Plot returns a curve as package report draws it.
func Plot(curve *sweep.Curve) *report.Curve {
	plot := &report.Curve{ZeroLoadLatency: curve.ZeroLoadLatency, Saturation: curve.Saturation}
	for _, p := range curve.Points {
		plot.Points = append(plot.Points, report.Point{
			Load: p.Load, Accepted: p.Accepted, Latency: p.LatencyMean, Margin: p.LatencyMargin, P99: float64(p.LatencyP99),
		})
	}
	return plot
}

// measureOnce is for fabrics that have no load to sweep.
func measureOnce(ctx context.Context, page *report.Fabric, f *netlist.Fabric, w tb.Workload, t tb.Traffic) error {
	result, err := tb.Simulate(ctx, f, t)
	if err != nil {
		return err
	}
	if result.Err() != nil {
		return &sweep.Failure{Load: t.Load, Err: result.Err()}
	}
	page.Measured = rows(result.Facts)
	for i, row := range page.Measured {
		page.Measured[i].Name = sentence(row.Name)
	}
	page.Commands = append(page.Commands, f.Command("sim", keys.Flags(&w)...))
	return nil
}

func rows(facts []netlist.Fact) []report.Row {
	var rows []report.Row
	for _, fact := range facts {
		rows = append(rows, report.Row{Name: fact.Label(), Value: fact.Text()})
	}
	return rows
}

func settings(d netlist.Description, kind netlist.Kind) []report.Row {
	var rows []report.Row
	for key, text := range keys.Texts(&d) {
		if kind.Takes(key.Name) {
			rows = append(rows, report.Row{Name: key.Name, Value: text})
		}
	}
	return rows
}

func describe(t tb.Traffic) string {
	text := fmt.Sprintf("%s traffic in packets of %s flits, for %s cycles with seed %d",
		t.Pattern, tb.Lengths{Min: t.MinFlits, Max: t.MaxFlits}, keys.Grouped(t.Cycles), t.Seed)
	if t.Stall > 0 || t.Pause > 0 {
		text += fmt.Sprintf(", stall %v and pause %v", t.Stall, t.Pause)
	}
	return text
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
