package kitchen

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestVersionFollowsCodeAndDataButNotTests(t *testing.T) {
	with := func(path, text string) string {
		files := fstest.MapFS{"parse/line.go": {}, "parse/line_test.go": {}, "food/data/foods/rice.txt": {}}
		files[path].Data = []byte(text)
		return versionOf(files)
	}
	for path, changes := range map[string]bool{"parse/line.go": true, "food/data/foods/rice.txt": true, "parse/line_test.go": false} {
		if got := with(path, "before") != with(path, "after"); got != changes {
			t.Errorf("an edit of %s changes the version: %t", path, got)
		}
	}
}

func TestVersionCoversEveryFileOfTheKitchen(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		// Pasted text is read once, as it is saved, so no description depends on its reader.
		exempt := !strings.Contains(path, "/") || strings.Contains(path, "/testdata/") || strings.HasPrefix(path, "parse/pasted/")
		if err != nil || entry.IsDir() || exempt {
			return err
		}
		_, err = fs.Stat(rules, path)
		return err
	})
	if err != nil {
		t.Errorf("add it to the patterns in version.go: %v", err)
	}
}
