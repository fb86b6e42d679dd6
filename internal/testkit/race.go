package testkit

import (
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"testing"
)

// Racing reports whether the tests were built with the race detector.
func Racing() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// RanWithoutRace is for tests that read much real data or simulate weeks, since the race detector makes
// them up to fifteen times slower. Under it, the test runs in a build of its own, and the caller returns.
func RanWithoutRace(t *testing.T) bool {
	t.Helper()
	if !Racing() {
		return false
	}
	test := exec.CommandContext(t.Context(), "go", "test", "-race=false", "-vet=off", "-count=1", "-run=^"+t.Name()+"$", ".")
	test.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := test.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return true
}
