package verilate_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-hdl/weft/verilator/verilate"
)

func TestRead(t *testing.T) {
	for _, c := range []struct{ list, files, want string }{
		{"", "b.v A.V c.sv defs.vh notes.txt", "A.V b.v c.sv defs.vh"},
		{"\ufeffsub/b.v\r\n\r\n// old\r\n a.v \r\n", "a.v sub/b.v bench.v defs.vh", "sub/b.v a.v defs.vh"},
		{"", "notes.txt", "has no .v or .sv file"},
		{"gone.v", "a.v", "gone.v: no such file"},
		{"a.v\n../up.v", "a.v", `lists "../up.v"`},
		{"a.v\n--binary", "a.v", `lists "--binary"`},
	} {
		dir, files := t.TempDir(), fstest.MapFS{}
		for name := range strings.FieldsSeq(c.files) {
			files[name] = &fstest.MapFile{}
		}
		if c.list != "" {
			files["top.f"] = &fstest.MapFile{Data: []byte(c.list)}
		}
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		switch s, err := verilate.Read(dir, "top"); {
		case err != nil && !strings.Contains(err.Error(), c.want):
			t.Errorf("%+v: %v", c, err)
		case err == nil && strings.Join(s.Files.Names(), " ") != c.want:
			t.Errorf("%+v: read %v", c, s.Files.Names())
		}
	}
}
