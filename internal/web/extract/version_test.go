package extract

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/fnv"
	"os"
	"testing"

	"larder/internal/recipe"
)

var pin = flag.Bool("pin", false, "record what this Version reads from the real pages")

const pinFile = "testdata/version.txt"

// digestOf covers what a copy keeps of its page. It leaves out what is derived anew without a fetch, such as a line's foods.
func digestOf(t *testing.T, doc *Document) uint64 {
	if doc.Recipe == nil {
		return 0
	}
	kept := recipe.Recipe{Card: doc.Recipe.Card, Nutrition: doc.Recipe.Nutrition}
	kept.Categories, kept.Equipment, kept.Calories, kept.CountsPieces = nil, nil, 0, false
	for _, line := range doc.Recipe.Ingredients {
		kept.Ingredients = append(kept.Ingredients, recipe.Ingredient{Text: line.Text})
	}
	for _, step := range doc.Recipe.Steps {
		kept.Steps = append(kept.Steps, recipe.Step{Text: step.Text, Section: step.Section})
	}
	sum := fnv.New64a()
	if err := json.NewEncoder(sum).Encode(kept); err != nil {
		t.Error(err)
	}
	return sum.Sum64()
}

// checkVersion fails when the real pages are read differently and nobody has looked at Version.
// It is not derived, since each new Version costs every publisher a whole page in place of a 304.
func checkVersion(t *testing.T, digest uint64) {
	t.Helper()
	now := fmt.Sprintf("version %d reads the real pages as %016x\n", Version, digest)
	if *pin {
		if err := os.WriteFile(pinFile, []byte(now), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if pinned := string(readFile(t, pinFile)); pinned != now {
		t.Errorf("%swhere %s has: %sRaise Version, unless no release has it yet. Then run: go test ./internal/web/extract -run TestRealPages -pin",
			now, pinFile, pinned)
	}
}
