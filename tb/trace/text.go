package trace

import (
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRow bounds the memory that a row with an unclosed quote can take.
const maxRow = 1 << 20

// text is a file as UTF-8 with a line feed at the end of each line.
type text struct {
	source      io.Reader
	afterReturn bool
	inRow       int // bytes read since startRow
}

func newText(r io.Reader) *text {
	return &text{source: transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder()))}
}

func (t *text) startRow() { t.inRow = 0 }

func (t *text) Read(p []byte) (int, error) {
	if t.inRow > maxRow {
		return 0, errors.New("a row is longer than 1 MiB; look for a quote that is not closed")
	}
	n, err := t.source.Read(p)
	kept := p[:0]
	for _, b := range p[:n] {
		switch {
		case b == '\r':
			kept = append(kept, '\n')
		case b != '\n' || !t.afterReturn:
			kept = append(kept, b)
		}
		t.afterReturn = b == '\r'
	}
	t.inRow += n
	return len(kept), err
}
