package cache

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
)

// readable checks that a table's type has a place for every stored field, and returns the table's name.
func readable[V any](t *testing.T, tx *txn, records table[V], prefix string) string {
	t.Helper()
	rows := table[json.RawMessage](records).under(tx, prefix)
	if len(rows) == 0 {
		t.Errorf("the sample has nothing in %s under %q", records, prefix)
	}
	for _, r := range rows {
		decoder := json.NewDecoder(bytes.NewReader(r.value))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(new(V)); err != nil {
			t.Errorf("%s %q: %v", records, r.key, err)
		}
	}
	return string(records)
}

func TestTheSampleOfThisFormatHasEveryTableAndLosesNoField(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(fmt.Sprint("../testdata/formats/", formatVersion))))
	e, err := openBoltEngine(dir)
	check(t, err)
	defer e.close()
	check(t, e.view(t.Context(), func(r rows) error {
		return run(r, func(tx *txn) error {
			seen := []string{
				readable(t, tx, counters, ""), readable(t, tx, entries, ""), readable(t, tx, contents, ""),
				readable(t, tx, copyURLs, ""), readable(t, tx, thumbnails, ""), readable(t, tx, withdrawals, ""),
				readable(t, tx, withdrawn, ""), readable(t, tx, robotsFiles, ""), readable(t, tx, optOuts, ""),
				readable(t, tx, removedURLs, ""), readable(t, tx, memories, ""), readable(t, tx, turns, ""),
				readable(t, tx, tallies, ""), readable(t, tx, visits, ""), readable(t, tx, secrets, ""),
				readable(t, tx, imports, ""), readable(t, tx, importURLs, ""), readable(t, tx, feeds, ""),
				readable(t, tx, feedProgress, ""), readable(t, tx, reprocessing, ""), readable(t, tx, sitemaps, ""),
				readable(t, tx, imageURLs, ""),
				readable(t, tx, announcements, announcementPrefix), readable(t, tx, optOutChanges, optOutChangePrefix),
			}
			for _, status := range removalStatuses {
				readable(t, tx, removals, status.key(""))
			}
			for _, name := range allTables {
				if !slices.Contains(seen, name) {
					t.Errorf("%s is not checked", name)
				}
			}
			return nil
		})
	}))
}
