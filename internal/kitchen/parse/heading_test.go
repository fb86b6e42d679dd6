package parse

import (
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
)

func TestTitlesOfPartsThatTheRecipeMakes(t *testing.T) {
	for _, c := range []struct {
		first, step string
		title       bool
	}{
		{"Molho de limão", "Misture.", true}, {"Palha italiana", "Palha Italiana", true},
		{"Molho de maracujá", "Misture.", false}, {"Palha italiana", "Misture.", false}, {"Molho zorbo de limão", "Misture.", false},
	} {
		r := &recipe.Recipe{}
		r.Ingredients = []recipe.Ingredient{{Text: c.first}, {Text: "2 limões"}, {Text: "1 xícara de azeite"}}
		r.Steps = []recipe.Step{{Text: c.step}}
		if read := ReadRecipe(food.ReaderFor("pt"), r); read.Lines[0].Title != c.title || (read.Doubts == 0) != c.title {
			t.Errorf("%q before the step %q: title %t, may hide %v", c.first, c.step, read.Lines[0].Title, read.Doubts.Names())
		}
	}
}

func TestALineWithoutABulletTitlesThoseThatHaveOne(t *testing.T) {
	for middle, title := range map[string]bool{"Zorbo do Pará": true, "- Zorbo do Pará": false, "zorbo do pará": false} {
		r := &recipe.Recipe{}
		r.Ingredients = []recipe.Ingredient{{Text: "- 2 ovos"}, {Text: middle}, {Text: "- sal"}}
		if read := ReadRecipe(food.ReaderFor("pt"), r); (read.Doubts == 0) != title {
			t.Errorf("%q may hide %v", middle, read.Doubts.Names())
		}
	}
}

func TestAGeneralWordIsKnownOnlyByItsFullName(t *testing.T) {
	for text, known := range map[string]bool{
		"2 EL Sauce (Austernsauce)": true, "1 EL Paste (Currypaste)": true,
		"2 EL Sauce (Tomaten)": false, "2 EL Zorbsauce (Sojasauce)": false, "2 EL Sauce oder Sojasauce": false,
	} {
		if line := (reader{food.ReaderFor("de")}).read(text); line.Certain() != known {
			t.Errorf("%q may hide %v", text, line.Doubts.Names())
		}
	}
}
