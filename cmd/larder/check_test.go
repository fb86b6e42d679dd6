package main

import (
	"os"
	"path/filepath"
	"strings"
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
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), text) {
			t.Errorf("%q ended with %d, want %d and %q:\n%s", args, cmd.ProcessState.ExitCode(), status, text, output)
		}
	}
	expect(0, "records are sound", "check")
	path := filepath.Join(dir, kv.FileName)
	file, err := os.ReadFile(path)
	if err == nil {
		// The first of the two headers.
		clear(file[:100])
		err = os.WriteFile(path, file, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	expect(damagedStatus, "run `larder check`", "serve", "--listen", "127.0.0.1:0")
	expect(damagedStatus, "Damage: larder.db has a broken header", "check")
	expect(0, "larder.db.damaged", "check", "--repair")
	expect(0, "records are sound", "check")
}
