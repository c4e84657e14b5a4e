package trace

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func readAll(r io.Reader) ([]Packet, error) {
	reader, err := NewReader("t.csv", r, 16)
	var packets []Packet
	for err == nil {
		var p Packet
		if p, err = reader.Next(); err == nil {
			packets = append(packets, p)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return packets, err
}

const clean = "cycle,src,dst,flits\n0,1,2,4\n1000,15,0,1\n"

func savedForms() map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	return map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":      "sep=;\ncycle;src;dst;flits\n0,0;1;2;4,00\n1,0E+03;15;0;1",
		"spaces":          "cycle  src dst flits\n   0   1   2   4\n1000  15   0   1 \n",
		"padding":         " Cycle , SRC , Dst , Flits \n 0 , 1 , 2 , 4 \n1000.0,15,0,1\n",
		"quotes":          "\"cycle\",\"src\",\"dst\",\"flits\"\n\"0\",\"1\",\"2\",\"4\"\n1000,15,0,1\n",
		"title":           "Trace of cycle src dst flits,,,\n\n2026,,,\n" + clean,
		"blank rows":      "\ncycle,src,dst,flits,\n,,,,\n0,1,2,4,\n\n  \n# a note\n1000,15,0,1,,\n,,,\n",
		"other columns":   "flits,note,destination,source,cycle\n4,\"caf\xe9,\ntwo lines\",2,1,0\n1,,0,15,1000\n",
		"header comment":  "# " + clean,
		"no header":       "0,1,2,4\n1000,15,0,1\n",
	}
}

func TestSavedFormsReadAlike(t *testing.T) {
	want := []Packet{{0, 1, 2, 4}, {1000, 15, 0, 1}}
	for name, text := range savedForms() {
		got, err := readAll(iotest.OneByteReader(strings.NewReader(text)))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestBadTracesNameTheCause(t *testing.T) {
	const header = "title\r\n\r\ncycle,src,dst,flits\r\n5,0,1,1\r\n"
	for text, want := range map[string]string{
		"":                              "the header is missing",
		"time,to,from,size\n0,1,2,4\n":  "the header is missing",
		"x\ncycle,src,flits\n0,1,4\n":   "line 2: the header lacks dst",
		"cycle,src,dst,dest,flits\n":    "line 1: columns 3 and 4 are both dst",
		"cycle,src,dst,flits\n":         "holds no packets",
		header + "6,16,1,1":             "line 5: src 16 is no endpoint; the fabric's are 0 to 15",
		header + "6,1,16,1":             "line 5: dst 16 is no endpoint",
		header + "6,1,-1,1":             "line 5: dst -1 is not between",
		header + "6,1,1,0":              "line 5: flits is 0",
		header + "6,1,1,1.5":            `line 5: flits "1.5" is not a whole number`,
		header + "#REF!,1,1,1":          `line 5: cycle "#REF!" is not a whole number`,
		header + "6,1,,1":               "line 5: dst is empty",
		header + "6,1,1":                "line 5: flits is missing",
		header + "4,1,1,1":              "line 5: cycle 4 comes after cycle 5",
		header + "1.000,1,1,1":          `line 5: cycle "1.000" is ambiguous`,
		header + "10,000,1,1,1":         "line 5: the row has 5 fields",
		header + "1e99,1,1,1":           "line 5: cycle 1e99 is not between",
		header + "6,1,\"1,1\n7,1,1,1\n": "line 5: extraneous or missing",
	} {
		if _, err := readAll(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := readAll(strings.NewReader(header + "\"" + strings.Repeat("6,1,1,1\n", maxRow/4))); !strings.Contains(fmt.Sprint(err), "1 MiB") {
		t.Errorf("an unclosed quote in a long file: %v", err)
	}
}

// endless is a trace of one row, repeated.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	const row = "7,1,2,4\n"
	return copy(p, strings.Repeat(row, len(p)/len(row))), nil
}

func TestMemoryDoesNotGrowWithRows(t *testing.T) {
	reader, err := NewReader("t.csv", endless{}, 16)
	if err != nil {
		t.Fatal(err)
	}
	heapAfter := func(rows int) int {
		for range rows {
			if _, err := reader.Next(); err != nil {
				t.Fatal(err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if few, many := heapAfter(10_000), heapAfter(500_000); many > few+1<<18 {
		t.Errorf("the heap grew from %d to %d bytes", few, many)
	}
	runtime.KeepAlive(reader)
}

func FuzzReader(f *testing.F) {
	for _, text := range savedForms() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		packets, _ := readAll(strings.NewReader(text))
		cycle := 0
		for _, p := range packets {
			if p.Cycle < cycle || min(p.Src, p.Dst) < 0 || max(p.Src, p.Dst) > 15 || p.Flits < 1 || p.Flits > MaxFlits {
				t.Fatalf("accepted %+v after cycle %d", p, cycle)
			}
			cycle = p.Cycle
		}
	})
}
