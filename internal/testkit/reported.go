package testkit

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// Reported returns the input and the right value of one case in testdata/reported.jsonl.
// Each is modelled on a fault that a user of another recipe tool reported, and is model-labelled.
func Reported[Input, Expected any](tb testing.TB, name string) (Input, Expected) {
	tb.Helper()
	data, err := os.ReadFile(Root("testdata", "reported.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	var found struct {
		Input    Input
		Expected Expected
	}
	for line := range bytes.Lines(data) {
		var named struct{ Case string }
		if json.Unmarshal(line, &named) != nil || named.Case != name {
			continue
		}
		if err := json.Unmarshal(line, &found); err != nil {
			tb.Fatal(err)
		}
		return found.Input, found.Expected
	}
	tb.Fatalf("no reported case is named %q", name)
	return found.Input, found.Expected
}
