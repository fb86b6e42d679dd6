// Package testkit holds what the tests of several packages need.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing skips a test that needs something this machine lacks. CI installs
// everything and sets LARDER_TEST_ALL, so there the test fails instead.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("LARDER_TEST_ALL") != "" {
		tb.Fatalf("this test needs %s", what)
	}
	tb.Skipf("skipped: this test needs %s", what)
}

// Program returns the path of the first of these programs that is installed. Without any, it is Missing.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(tb, names[0])
	return ""
}

// checkout is found from the folder that go test starts in, since -trimpath hides the source's own path.
var checkout = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Root returns the path of a file in the checkout.
func Root(elem ...string) string { return filepath.Join(append([]string{checkout}, elem...)...) }

// Shared returns a path in the public test data beside the checkout. No script can install
// that data, so without its folder the test skips even in CI.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	folder := Root("..", "shared")
	if _, err := os.Stat(folder); err != nil {
		tb.Skip("skipped: this test needs the public test data in ../shared")
	}
	path := filepath.Join(append([]string{folder}, elem...)...)
	if _, err := os.Stat(path); err != nil {
		Missing(tb, path)
	}
	return path
}
