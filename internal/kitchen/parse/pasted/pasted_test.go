package pasted

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"larder/internal/kitchen/language"
)

func TestEveryLanguageHasItsWords(t *testing.T) {
	v, err := loadVocabulary()
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range language.Codes() {
		if len(v.own[code]) < 50 {
			t.Errorf("%s has only %d verbs and openings in its pasted.txt", code, len(v.own[code]))
		}
	}
}

// A line that vanished could be an allergen.
func TestNoRowIsLostInAnyLayout(t *testing.T) {
	marks := []string{"", "", "", "- ", "1. ", "2) ", "## ", "▢ ", "> ", "Step 1\n", "\n"}
	plain := []string{"Ingredients", "Method:", "Notes", "Nutrition", "Serves 4", "Prep time", "10 min", "For the sauce:", "200 g", "2", "", "---", "(", "Zutaten (", "Ingredients for"}
	worded := []string{"2 eggs", "100 g walnuts", "salt", "Soup", "Stir well.", "Bake until golden, then leave it to cool on a wire rack and", "Ingredients: 1 leek, 2 figs"}
	rapid.Check(t, func(t *rapid.T) {
		var text, tags []string
		for i := range rapid.IntRange(1, 14).Draw(t, "rows") {
			line := rapid.SampledFrom(slices.Concat(plain, worded, worded)).Draw(t, "row")
			if slices.Contains(worded, line) {
				tags = append(tags, "zq"+string(rune('a'+i)))
				line += " " + tags[len(tags)-1]
			}
			text = append(text, rapid.SampledFrom(marks).Draw(t, "mark")+line)
		}
		r, err := Read(strings.Join(text, "\n"), "en")
		kept := r.Title + r.Description + r.Yield + r.PrepTime + r.CookTime + r.TotalTime
		for _, group := range slices.Concat(r.Ingredients, r.Steps) {
			kept += group.Name + strings.Join(group.Texts, " ")
		}
		for _, tag := range tags {
			if err == nil && !strings.Contains(kept, tag) {
				t.Fatalf("the row with %s is lost from %q in %+v", tag, text, r)
			}
		}
	})
}
