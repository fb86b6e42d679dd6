package language

import (
	"strings"
	"testing"
)

func TestAPhrasebookFindsTheLongestPhrase(t *testing.T) {
	var book Phrasebook[string]
	book.Add("low/no carb*", "carbs")
	book.Add("no", "negation")
	book.Add("on (the) grill", "grill")
	book.Add("Frühstück", "breakfast")
	book.Add("no", "listed twice")
	for text, want := range map[string]struct {
		value  string
		length int
	}{
		"no carbs please": {"carbs", 2}, "Low-Carb": {"carbs", 2}, "no carbonara": {"negation", 1}, "low fat": {},
		"on grill": {"grill", 2}, "on the grill": {"grill", 3}, "on the": {},
		"fruehstueck": {"breakfast", 1}, "FRÜHSTÜCK": {"breakfast", 1}, "": {},
	} {
		if value, length := book.At(strings.Fields(Fold(text))); value != want.value || length != want.length {
			t.Errorf("%q begins with %q of %d words, want %v", text, value, length, want)
		}
	}
}
