package testkit

import (
	"os"
	"strings"
	"testing"
)

// ForCases reads lines of "+ subject | case; case", where + means yes and - means no.
func ForCases(t *testing.T, path string, check func(subject, text string, want bool)) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(file)) {
		if row[0] == '#' {
			continue
		}
		subject, cases, _ := strings.Cut(row[1:], "|")
		for text := range strings.SplitSeq(cases, ";") {
			check(strings.TrimSpace(subject), strings.TrimSpace(text), row[0] == '+')
		}
	}
}
