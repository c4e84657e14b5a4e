package regress

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft-hdl/weft/verilator/verilate"
)

// A journal has a line for each case that passed, from which a run can resume.
// It lives in the build cache.
type journal struct {
	file     *os.File
	passed   map[string]Outcome
	coverage bool
}

type entry struct {
	Key     string
	Outcome Outcome
}

func openJournal(ctx context.Context, matrix string, o Options) (*journal, error) {
	version, err := verilate.Version(ctx)
	if err != nil {
		return nil, err
	}
	cache, err := verilate.DefaultCache()
	if err != nil {
		return nil, err
	}
	if matrix, err = filepath.Abs(matrix); err != nil {
		return nil, err
	}
	path, err := cache.Entry("journal", verilate.Key(version, matrix, o.Shard, o.Seed, o.Coverage))
	if err != nil {
		return nil, err
	}
	mode := os.O_RDWR | os.O_CREATE | os.O_APPEND
	if !o.Resume {
		mode |= os.O_TRUNC
	}
	j := &journal{passed: map[string]Outcome{}, coverage: o.Coverage}
	if j.file, err = os.OpenFile(path, mode, 0o666); err != nil {
		return nil, err
	}
	text, err := io.ReadAll(j.file)
	for line := range bytes.Lines(text) {
		var e entry
		if json.Unmarshal(line, &e) == nil { // a killed run may have left half a line
			j.passed[e.Key] = e.Outcome
		}
	}
	return j, err
}

func (j *journal) close() { j.file.Close() }

// resume gives each case of a fabric its key, takes over the outcomes of those
// that passed with the same Verilog and trace, and reports whether all did.
func (j *journal) resume(outcomes []Outcome, source *verilate.Source) bool {
	verilog := verilate.Key(source)
	for i, o := range outcomes {
		outcomes[i].key = verilate.Key(verilog, o.Name)
		if trace, err := os.Stat(o.Case.Workload.Trace); err == nil {
			outcomes[i].key = verilate.Key(verilog, o.Name, trace.Size(), trace.ModTime())
		}
	}
	all := !slices.ContainsFunc(outcomes, func(o Outcome) bool { return j.passed[o.key].Name == "" })
	for i, o := range outcomes {
		if earlier, ok := j.passed[o.key]; ok && (all || !j.coverage) {
			earlier.Case, earlier.key, earlier.Resumed = o.Case, o.key, true
			outcomes[i] = earlier
		}
	}
	return all
}

func (j *journal) add(o Outcome) error {
	line, err := json.Marshal(entry{o.key, o})
	if err == nil {
		_, err = j.file.Write(append([]byte{'\n'}, line...))
	}
	return err
}
