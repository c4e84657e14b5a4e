package tb

import (
	"io"
	"os"
	"strconv"

	"github.com/weft-hdl/weft/tb/trace"
)

// OpenTrace streams a trace file, or standard input for "-". The file is closed when its rows run out.
func OpenTrace(path string, endpoints int) (Source, error) {
	if path == "-" {
		return trace.NewReader("standard input", os.Stdin, endpoints)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	rows, err := trace.NewReader(path, file, endpoints)
	if err != nil {
		file.Close()
		return nil, err
	}
	return traceFile{rows, file}, nil
}

type traceFile struct {
	rows *trace.Reader
	file *os.File
}

func (t traceFile) Next() (Entry, error) {
	entry, err := t.rows.Next()
	if err != nil {
		t.file.Close()
	}
	return entry, err
}

// LogTo writes the header of a CSV file, and returns a Traffic.Log that adds a
// row for each packet. Give it a bufio.Writer, whose Flush reports a failed write.
func LogTo(w io.Writer) func(Delivery) {
	_, _ = io.WriteString(w, "cycle,src,dst,flits,entered,delivered,latency\n")
	var row []byte
	return func(d Delivery) {
		row = row[:0]
		for _, n := range [...]int{d.Created, d.Src, d.Dst, d.Flits, d.Entered, d.Delivered, d.Delivered - d.Created} {
			row = append(strconv.AppendInt(row, int64(n), 10), ',')
		}
		row[len(row)-1] = '\n'
		_, _ = w.Write(row)
	}
}
