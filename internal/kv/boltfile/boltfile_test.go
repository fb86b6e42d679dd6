package boltfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"larder/internal/kv/boltfile"
)

const records = 300

// newFile returns a file whose table takes many pages, and its bytes.
func newFile(t *testing.T) (path string, whole []byte) {
	path = filepath.Join(t.TempDir(), "file")
	db, err := bolt.Open(path, 0o600, nil)
	if err != nil {
		t.Fatal(err)
	}
	err = db.Update(func(tx *bolt.Tx) error {
		table, err := tx.CreateBucket([]byte("soups"))
		for i := 0; i < records && err == nil; i++ {
			err = table.Put(fmt.Appendf(nil, "key %03d", i), bytes.Repeat([]byte("x"), 100))
		}
		return err
	})
	whole, readErr := os.ReadFile(path)
	if err := errors.Join(err, readErr, db.Close()); err != nil {
		t.Fatal(err)
	}
	return path, whole
}

func TestDamageIsNamedAndTheRestIsSalvaged(t *testing.T) {
	path, whole := newFile(t)
	size := os.Getpagesize()
	leaf := bytes.Index(whole, []byte("key 150x")) / size * size
	for _, c := range []struct {
		fault  string
		damage func(file []byte) []byte
		least  int
	}{
		{"", func(file []byte) []byte { return file }, records},
		{"has a broken page", func(file []byte) []byte { clear(file[leaf:][:size]); return file }, records * 3 / 4},
		{"is cut short", func(file []byte) []byte { return file[:leaf] }, 0},
		// bbolt's own check passes these two.
		{`has a table named "soupz"`, func(file []byte) []byte { return bytes.ReplaceAll(file, []byte("soups"), []byte("soupz")) }, records},
		{"has a broken header", func(file []byte) []byte { clear(file[size:][:100]); return file }, records},
	} {
		if err := os.WriteFile(path, c.damage(bytes.Clone(whole)), 0o600); err != nil {
			t.Fatal(err)
		}
		faults, err := boltfile.Check(path, []string{"soups"})
		if all := strings.Join(faults, "; "); err != nil || !strings.HasPrefix(all, c.fault) || (all == "") != (c.fault == "") {
			t.Errorf("want %q, got %q: %v", c.fault, faults, err)
		}
		saved, _, err := boltfile.Salvage(path, boltfile.Rescuer{Stray: func(string, []byte) {}, Reached: func(string, string, []byte) bool { return true }})
		if err != nil || saved < c.least || saved > records {
			t.Errorf("%q: %d records were saved: %v", c.fault, saved, err)
		}
	}
}
