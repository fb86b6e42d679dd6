package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAScoreMoreThanAPointFromItsFigureIsNamed(t *testing.T) {
	const page = "| `score-soups` | Result |\n|---|---|\n" +
		"| known, de | 94.0% (311 of 331) |\n| whole | 92.0% |\n| in reach | 20% |\n| tonight | 10% |\n| pages a cook | 4.3 |\n| salt | 1% |\n" +
		"\n| Another table | Result |\n| whole | 5% |\n"
	const output = "known, de   311/331   94.0%\nwhole   645/711   90.7%\n" +
		"     first 20   last 60   all\nin reach   0.12   0.50   0.19\ntonight   0.10   0.10   0.13\npages a cook   9.45   3.45   6.31\n"
	want := []string{`there is no measure "salt"`, `"tonight" is 13.0%, and is stated as 10.0%`, `"whole" is 90.7%, and is stated as 92.0%`}
	if diff := cmp.Diff(want, differences(readStated(page)["score-soups"], readScored(output))); diff != "" {
		t.Error(diff)
	}
}
