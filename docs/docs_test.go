// Package docs holds the manual, and the tests that keep it true.
package docs

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatal("nothing matches", pattern, err)
	}
	return paths
}

func TestTheTutorialQuotesTheExamples(t *testing.T) {
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var examples string
	for _, path := range glob(t, "examples/*/*.go") {
		examples += squeeze(read(t, path))
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, "tutorial.md"), -1)
	for _, block := range blocks {
		if !strings.Contains(examples, squeeze(block[1])) {
			t.Errorf("no example has this code:\n%s", block[1])
		}
	}
	if len(blocks) == 0 {
		t.Error("the tutorial has no code")
	}
}

func TestLinksLeadToFiles(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#: ]+)(#[^)]*)?\)`)
	for _, page := range append(glob(t, "*.md"), "../README.md") {
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestAFolderImportsOnlyFromRowsAboveItsOwn(t *testing.T) {
	table, _, _ := strings.Cut(read(t, "architecture.md"), "## The model")
	var rows []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\|").FindAllStringSubmatch(table, -1) {
		rows = append(rows, row[1])
	}
	checked := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || path[0] == '.' || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		folder, _, _ := strings.Cut(path, "/")
		row := slices.Index(rows, folder)
		if row < 0 {
			t.Errorf("%s is in no folder of the table", path)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			if inner, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), "github.com/weft-hdl/weft/"); ours {
				checked++
				if other, _, _ := strings.Cut(inner, "/"); !slices.Contains(rows[:row+1], other) {
					t.Errorf("%s imports %s, which is below it in the table", path, inner)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatal("checked", checked, "imports:", err)
	}
}
