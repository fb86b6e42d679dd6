// Package kitchen_test holds what is true of every package that knows food.
package kitchen_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func dependenciesOf(t *testing.T, pattern string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", pattern).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(out))
}

func TestTheKitchenKnowsNothingOfFetchingOrStoring(t *testing.T) {
	all := dependenciesOf(t, "./...")
	if !slices.Contains(all, "larder/internal/kitchen/parse") {
		t.Fatalf("the kitchen's own packages are not among %q", all)
	}
	for _, path := range all {
		for _, barred := range []string{"net/http", "larder/cache", "larder/budget", "larder/internal/web", "larder/internal/store", "larder/internal/kv"} {
			if path == barred || strings.HasPrefix(path, barred+"/") {
				t.Errorf("the kitchen depends on %s", path)
			}
		}
	}
}

func TestTheVocabularyDoesNotDependOnTheGrammar(t *testing.T) {
	if slices.Contains(dependenciesOf(t, "./food"), "larder/internal/kitchen/parse") {
		t.Error("food depends on parse")
	}
}
