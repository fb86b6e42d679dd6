package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"larder/internal/kv"
	"larder/internal/testkit"
)

func TestCheckFindsAndRepairsWhatServeRefuses(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(testkit.Root("testdata", "formats", "2"))); err != nil {
		t.Fatal(err)
	}
	expect := func(status int, text string, args ...string) {
		t.Helper()
		cmd := command(t, nil, append(args, "--data", dir)...)
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status || !regexp.MustCompile("(?s)"+text).Match(output) {
			t.Errorf("%q ended with %d, want %d and %q:\n%s", args, cmd.ProcessState.ExitCode(), status, text, output)
		}
	}
	expect(0, "records are sound", "check")
	expect(0, "stays in format 2", "check", "--repair")
	path := filepath.Join(dir, kv.FileName)
	// As when root repairs the folder of a service's own account.
	owner := os.Geteuid()
	if owner == 0 {
		owner = 4242
		if err := errors.Join(os.Chown(path, owner, owner), os.Remove(filepath.Join(dir, "larder.lock"))); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	if err == nil {
		// The first of the two headers.
		clear(file[:100])
		err = os.WriteFile(path, bytes.ReplaceAll(file, []byte("tsp cumin"), []byte("tsp cu#in")), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	expect(damagedStatus, "run `larder check`", "serve", "--listen", "127.0.0.1:0")
	expect(damagedStatus, "Damage: larder.db has a broken header", "check")
	expect(0, "Dropped: the copy of http://listed.example/shakshuka\n.*upgraded the data from format 2.*larder.db.damaged", "check", "--repair")
	expect(0, "records are sound", "check")
	for _, name := range []string{kv.FileName, "larder.lock"} {
		if file, err := os.Stat(filepath.Join(dir, name)); err != nil || int(file.Sys().(*syscall.Stat_t).Uid) != owner {
			t.Errorf("%s has another owner: %v", name, err)
		}
	}
}
