package trace

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// columns holds the name of each column, and then what else it may be called.
var columns = [4][]string{
	{"cycle", "cycles"},
	{"src", "source"},
	{"dst", "dest", "destination"},
	{"flits"},
}

// maxTitleLines is how far down the header may be.
const maxTitleLines = 100

// layout says how the rows of one file are written.
type layout struct {
	separator rune
	places    [len(columns)]int // -1 for a column that is absent
	width     int
}

func (l layout) reader(r io.Reader) *csv.Reader {
	rows := csv.NewReader(r)
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord = l.separator, -1, true
	rows.TrimLeadingSpace = l.separator != '\t'
	return rows
}

func (l layout) missing() []string {
	var names []string
	for i, at := range l.places {
		if at < 0 {
			names = append(names, columns[i][0])
		}
	}
	return names
}

// findHeader reads up to the header, and returns the rest. Only a file that
// starts with four numbers may do without one: below a title, they could be in any order.
func (t *Reader) findHeader(lines *bufio.Reader) (io.Reader, error) {
	closest := errors.New("the header is missing; the first row should be cycle,src,dst,flits")
	fewest, titled := len(columns)-1, false
	for t.skipped < maxTitleLines {
		line, end := lines.ReadString('\n')
		if end != nil && !errors.Is(end, io.EOF) {
			return nil, end
		}
		for _, separator := range ",;\t| " {
			fields, _ := layout{separator: separator}.reader(strings.NewReader(strings.TrimLeft(line, "#"))).Read()
			if !titled && line != "" && line[0] != '#' && fourNumbers(fields) {
				t.layout = layout{separator, [...]int{0, 1, 2, 3}, len(columns)}
				return io.MultiReader(strings.NewReader(line), lines), nil
			}
			found, err := headerOf(separator, fields)
			switch missing := found.missing(); {
			case missing == nil && err != nil:
				return nil, fmt.Errorf("line %d: %w", t.skipped+1, err)
			case missing == nil && (separator != ' ' || len(strings.Fields(strings.TrimLeft(line, "#"))) == len(columns)):
				t.layout = found
				t.skipped++
				return lines, nil
			case missing != nil && len(missing) < fewest:
				fewest = len(missing)
				closest = fmt.Errorf("line %d: the header lacks %s; a trace has the columns cycle,src,dst,flits",
					t.skipped+1, strings.Join(missing, " and "))
			}
		}
		if end != nil {
			break
		}
		titled = titled || strings.ContainsFunc(line, unicode.IsLetter)
		t.skipped++
	}
	return nil, closest
}

func headerOf(separator rune, fields []string) (l layout, err error) {
	l = layout{separator, [...]int{-1, -1, -1, -1}, len(fields)}
	for at, field := range fields {
		for i, names := range columns {
			if !slices.Contains(names, strings.ToLower(strings.TrimSpace(field))) {
				continue
			}
			if l.places[i] >= 0 {
				err = fmt.Errorf("columns %d and %d are both %s; keep one", l.places[i]+1, at+1, names[0])
			}
			l.places[i] = at
		}
	}
	return l, err
}

func fourNumbers(fields []string) bool {
	return len(fields) == len(columns) && !slices.ContainsFunc(fields, func(field string) bool {
		_, err := whole(strings.TrimSpace(field))
		return err != nil
	})
}
