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
