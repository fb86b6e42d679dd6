package parse

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

func TestEquipmentComesFromTheMethod(t *testing.T) {
	for _, c := range []struct{ code, title, step, want string }{
		{"en", "Cake", "Preheat the oven to 180C. Melt the butter in the microwave.", "oven microwave"},
		{"en", "Cookies", "Bake for 12 minutes at 350 degrees F.", "oven"},
		{"en", "Stew", "Brown the roast in a Dutch oven. Simmer in an ovenproof pot.", ""},
		{"en", "Wings", "Preheat to 200C. Bake in the air fryer.", "air_fryer"},
		{"en", "Air Fryer Chips", "Cook for 20 minutes.", "air_fryer"},
		{"en", "No-Bake Bars", "No need to bake. Chill.", ""},
		{"en", "Pasta Bake Salad", "Toss.", ""},
		{"en", "Fudge", "Melt in a saucepan or in the microwave.", ""},
		{"en", "Fudge", "Put it in a microwave-safe bowl. Heat in the microwave oven.", "microwave"},
		{"en", "Rarebit", "Heat the grill. Toast under a hot grill.", "oven"},
		{"en", "Steak", "Preheat an outdoor grill. Grill for 5 minutes.", "grill"},
		{"en", "Steak", "Heat a grill pan. Grill for 5 minutes. Heat the barbecue sauce.", ""},
		{"en", "Beans", "Put all in the Crock-Pot. Or use an Instant Pot.", "slow_cooker"},
		{"en", "Loaf", "Put all in the bread machine. Bake on the basic cycle.", ""},
		{"de", "Kuchen", "Bei 180 Grad Umluft backen.", "oven"},
		{"de", "Pfannkuchen", "Butter in die Pfanne geben. Goldbraun backen.", ""},
		{"de", "Gulasch", "Im Schnellkochtopf garen.", "pressure_cooker"},
		{"fr", "Gratin", "Enfournez 30 minutes.", "oven"},
		{"fr", "Mug cake", "Cuire au four à micro-ondes.", "microwave"},
		{"es", "Pollo", "Cocina en la freidora de aire.", "air_fryer"},
		{"it", "Salame di cioccolato", "Avvolgete nella carta da forno.", ""},
		{"it", "Torta", "Infornate a 180°.", "oven"},
		{"nl", "Stoofvlees", "Bak het vlees. Doe het in de slowcooker.", "slow_cooker"},
		{"pt", "Feijão", "Cozinhe na panela de pressão.", "pressure_cooker"},
	} {
		r := &recipe.Recipe{Card: recipe.Card{Title: c.title}, Steps: []recipe.Step{{Text: c.step}}}
		AnnotateRecipe(food.ReaderFor(c.code), r)
		r.DropSteps()
		if got := ReadRecipe(food.ReaderFor(c.code), r).Equipment; got == nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: %q needs %q, want %q", c.title, c.step, got, c.want)
		}
	}
}

func TestEachLanguageHasWordsForAllEquipment(t *testing.T) {
	for _, code := range language.Codes() {
		var keys []string
		for _, row := range food.ReaderFor(code).Rows("appliances") {
			key, _ := row.Keyed()
			keys = append(keys, key)
		}
		for _, name := range slices.Concat(recipe.EquipmentNames, []string{alternativeCue, denialCue}) {
			if !slices.Contains(keys, name) {
				t.Errorf("%s has no words for %s", code, name)
			}
		}
	}
}
