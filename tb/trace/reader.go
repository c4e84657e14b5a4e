// Package trace reads packet traces: CSV files with the columns cycle, src,
// dst and flits, in the order of their cycles.
//
// It takes them as spreadsheets and scripts save them: with any line ends, a
// byte-order mark, commas, semicolons, tabs or bars, a title above the header,
// blank rows, comments after "# ", and the columns in any order and among others.
package trace

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-hdl/weft/netlist/keys"
)

// Packet is a row of a trace.
type Packet struct{ Cycle, Src, Dst, Flits int }

// The limits on a row.
const (
	MaxCycle = 1_000_000_000_000
	MaxFlits = 1 << 20
)

// Reader streams a trace: its memory does not grow with the number of rows.
type Reader struct {
	name      string
	endpoints int
	text      *text
	rows      *csv.Reader
	layout
	skipped int // lines above those that rows reads
	last    Packet
	count   int
}

// NewReader finds the header of a trace for a number of endpoints. Messages call the trace name.
func NewReader(name string, r io.Reader, endpoints int) (*Reader, error) {
	t := &Reader{name: name, endpoints: endpoints, text: newText(r)}
	rest, err := t.findHeader(bufio.NewReaderSize(t.text, 1<<16))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t.rows = t.reader(rest)
	return t, nil
}

// Next returns the next packet, io.EOF after the last, or an error with the line of a bad row.
func (t *Reader) Next() (Packet, error) {
	for {
		t.text.startRow()
		row, err := t.rows.Read()
		if parse, ok := errors.AsType[*csv.ParseError](err); ok {
			return Packet{}, fmt.Errorf("%s: line %d: %w", t.name, t.skipped+parse.StartLine, parse.Err)
		}
		switch {
		case errors.Is(err, io.EOF) && t.count == 0:
			return Packet{}, fmt.Errorf("%s holds no packets", t.name)
		case errors.Is(err, io.EOF):
			return Packet{}, io.EOF
		case err != nil:
			return Packet{}, fmt.Errorf("%s: after %s packets: %w", t.name, keys.Grouped(t.count), err)
		case blank(row) || row[0] == "#" || strings.HasPrefix(row[0], "# "): // not #REF!, a spreadsheet's error
			continue
		}
		p, err := t.packet(row)
		if err != nil {
			line, _ := t.rows.FieldPos(0)
			return Packet{}, fmt.Errorf("%s: line %d: %w", t.name, t.skipped+line, err)
		}
		t.last = p
		t.count++
		return p, nil
	}
}

func blank(row []string) bool {
	return !slices.ContainsFunc(row, func(field string) bool { return strings.TrimSpace(field) != "" })
}

func (t *Reader) packet(row []string) (Packet, error) {
	if len(row) > t.width && !blank(row[t.width:]) {
		return Packet{}, fmt.Errorf("the row has %d fields and the header %d; write numbers without commas", len(row), t.width)
	}
	var values [len(columns)]int
	for i, at := range t.places {
		if at >= len(row) {
			return Packet{}, fmt.Errorf("%s is missing; a row has %d fields, separated by %q", columns[i][0], t.width, t.separator)
		}
		var err error
		if values[i], err = whole(strings.TrimSpace(row[at])); err != nil {
			return Packet{}, fmt.Errorf("%s %w", columns[i][0], err)
		}
	}
	p := Packet{values[0], values[1], values[2], values[3]}
	switch {
	case p.Src >= t.endpoints:
		return p, fmt.Errorf("src %d is no endpoint; the fabric's are 0 to %d", p.Src, t.endpoints-1)
	case p.Dst >= t.endpoints:
		return p, fmt.Errorf("dst %d is no endpoint; the fabric's are 0 to %d", p.Dst, t.endpoints-1)
	case p.Flits < 1 || p.Flits > MaxFlits:
		return p, fmt.Errorf("flits is %d; a packet has 1 to %s", p.Flits, keys.Grouped(MaxFlits))
	case p.Cycle < t.last.Cycle:
		return p, fmt.Errorf("cycle %d comes after cycle %d; sort the rows by cycle", p.Cycle, t.last.Cycle)
	}
	return p, nil
}

// ambiguous matches what is a thousand in one country and one in another.
var ambiguous = regexp.MustCompile(`^[1-9]\d{0,2}([.,]\d{3})+$`)

func whole(field string) (int, error) {
	if n, err := strconv.Atoi(field); err == nil && 0 <= n && n <= MaxCycle {
		return n, nil
	}
	if field == "" {
		return 0, errors.New("is empty")
	}
	if ambiguous.MatchString(field) {
		return 0, fmt.Errorf("%q is ambiguous; write it without decimals or separators of thousands", field)
	}
	x, err := keys.Number(strings.Replace(field, ",", ".", 1))
	if err != nil || !x.IsInt() {
		return 0, fmt.Errorf("%.40q is not a whole number", field)
	}
	n, _ := x.Float64()
	if n < 0 || n > MaxCycle {
		return 0, fmt.Errorf("%s is not between 0 and 10^12", field)
	}
	return int(n), nil
}
