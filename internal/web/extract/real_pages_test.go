package extract

import (
	"path"
	"sync/atomic"
	"testing"

	"larder/internal/testkit"
)

// TestRealPages checks the markup that is kept of every page, and that Version knows how they are read.
func TestRealPages(t *testing.T) {
	files := realPageFiles(t)
	if testkit.RanWithoutRace(t) {
		return
	}
	var ran, digest atomic.Uint64
	t.Run("kept markup has all but the steps", func(t *testing.T) {
		for _, file := range files {
			t.Run(path.Base(file), func(t *testing.T) {
				t.Parallel()
				page := loadRealPage(t, file)
				doc := readKeeping(t, page)
				ran.Add(1)
				digest.Add(digestOf(t, doc))
				if doc.Recipe != nil {
					assertStepless(t, doc, page.URL)
				} else if doc.Markup != nil {
					t.Error("markup was kept of a page that gave no recipe")
				}
			})
		}
	})
	if ran.Load() == uint64(len(files)) { // -run may choose some of the pages
		checkVersion(t, digest.Load())
	}
}
