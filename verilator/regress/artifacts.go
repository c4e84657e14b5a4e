package regress

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/weft-hdl/weft/verilator"
)

var notInFileNames = regexp.MustCompile(`[^A-Za-z0-9.]+`)

// artifact returns a path without an extension that is particular to a name, so
// that shards can share a folder.
func (r *runner) artifact(name string) (string, error) {
	readable := strings.Trim(notInFileNames.ReplaceAllString(name, "-"), "-")
	sum := sha256.Sum256([]byte(name))
	return filepath.Join(r.Artifacts, fmt.Sprintf("%.80s-%x", readable, sum[:4])), os.MkdirAll(r.Artifacts, 0o777)
}

// keepFailure saves the waveform, and beside it the cause and the command.
func (r *runner) keepFailure(o *Outcome, waveform *verilator.Waveform, failure error) {
	o.Command = o.Case.Command()
	path, err := r.artifact(o.Name)
	o.Failure = waveform.Attach(failure, path+".vcd").Error()
	if err = cmp.Or(err, os.WriteFile(path+".txt", []byte(o.Explain()+"\n"), 0o666)); err != nil {
		o.Failure += "\n" + err.Error()
	}
}

// keepCoverage saves what a fabric's cases reached. Only now can they be
// resumed, since the figures need all of them.
func (r *runner) keepCoverage(outcomes []Outcome, coverage *verilator.Coverage) error {
	reach := &Reach{coverage.Lines(), coverage.Toggles()}
	path, err := r.artifact(outcomes[0].Name)
	if err == nil {
		err = os.WriteFile(path+".dat", coverage.Data(), 0o666)
	}
	for i := range outcomes {
		if outcomes[i].Coverage = reach; err == nil && outcomes[i].Failure == "" {
			err = r.journal.add(outcomes[i])
		}
	}
	return err
}
