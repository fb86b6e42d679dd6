// Package kitchen is the half of Larder that knows food. Its packages do no I/O.
package kitchen

import (
	"embed"
	"fmt"
	"hash/fnv"
	"io/fs"
	"strings"
	"sync"
)

// rules holds all the code and data by which a recipe is read and described.
//
//go:embed */*.go */*.txt */data
var rules embed.FS

// Version changes whenever the kitchen's code or data does, so that nobody need remember to raise it.
// Stored copies are then described anew, which fetches nothing.
func Version() string { return version() }

var version = sync.OnceValue(func() string { return versionOf(rules) })

func versionOf(files fs.FS) string {
	sum := fnv.New64a()
	// Reading embedded files cannot fail.
	_ = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, _ := fs.ReadFile(files, path)
		_, err := fmt.Fprintf(sum, "%s\x00%s\x00", path, text)
		return err
	})
	return fmt.Sprintf("%016x", sum.Sum64())
}
