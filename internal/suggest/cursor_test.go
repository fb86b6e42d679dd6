package suggest_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestACursorOfTheFirstReleaseGoesOnWhereItStopped(t *testing.T) {
	// That release gave it after Pancakes, the first of two results in this folder.
	const cursor = "AxEhsFxn7LIAAB_-AD_8ADc5N2NhYzJkYzk0OGFhMzVhZTY5ZDgwZg"
	data := filepath.Join(t.TempDir(), "data")
	if err := os.CopyFS(data, os.DirFS(testkit.Root("testdata", "formats", "1"))); err != nil {
		t.Fatal(err)
	}
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		if _, titles := find(t, l, "ingredient=eggs&fetch=false&cursor="+cursor); !slices.Equal(titles, []string{"Shakshuka"}) {
			t.Errorf("the next page is %q", titles)
		}
	}, func(s *app.Settings) { s.Data = data })
}
