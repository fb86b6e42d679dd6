package dish

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

func TestTitlesNameDishesInTheirLanguage(t *testing.T) {
	for _, c := range []struct{ code, title, want string }{
		{"de", "Omas schnelle Kartoffel-Suppe mit Würstchen", "potato-soup"}, {"de", "Möhrensuppe", "carrot-soup"}, {"de", "Ungarische Gulaschsuppe", "gulaschsuppe"},
		{"de", "Klassiker: Käsekuchen", "kasekuchen"}, {"de", "Lasagne-Gewürz", ""}, {"fr", "Tarte aux pommes facile", "apple-pie"},
		{"fr", "Tarte aux pommes de terre", ""}, {"fr", "Sauce pour crêpes", ""}, {"fr", "Recette du gratin dauphinois", "potato-gratin"},
		{"es", "Tortilla de papas jugosa", "spanish-omelette"}, {"es", "Salsa", ""}, {"it", "Spaghetti al tonno", "tuna-pasta"},
		{"nl", "Stamppot boerenkool met worst", "boerenkoolstamppot"}, {"pt", "Bolo de cenoura fofinho", "carrot-cake"}, {"de", "Pad See Ew", "pad-see-ew"},
		{"pt", "Strogonoff de Frango", "chicken-stroganoff"},
	} {
		var got []string
		for _, d := range In(food.ReaderFor(c.code)).Titled(c.title) {
			got = append(got, d.ID)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: %q is %v, want %q", c.code, c.title, got, c.want)
		}
	}
}

func TestEveryLocalNameFindsItsDish(t *testing.T) {
	for _, code := range language.Codes() {
		rd, everyday := In(food.ReaderFor(code)), 0
		if _, err := loadReader(food.ReaderFor(code)); err != nil {
			t.Error(err)
		}
		for _, d := range All() {
			if name := rd.Name(d); rd.Proposes(d) && (rd.Named(name) != d || !slices.Contains(rd.Titled(name), d)) {
				t.Errorf("%s: %q does not find %s", code, name, d.ID)
			}
			if rd.Everyday(d) {
				everyday++
			}
		}
		if everyday < 60 {
			t.Errorf("%s has %d everyday dishes, want 60", code, everyday)
		}
	}
}

func TestADishHasOneCuisineUnderAllItsNames(t *testing.T) {
	cuisineOf := func(title, code string) []string {
		_, cuisines := Classify(&recipe.Recipe{Card: recipe.Card{Title: title, Language: code}}, readLines("1 onion"))
		return cuisines.Names()
	}
	if got := cuisineOf("Gebratener Reis", "de"); !slices.Equal(got, cuisineOf("Fried Rice", "en")) || len(got) == 0 {
		t.Errorf("Gebratener Reis is %q", got)
	}
	for _, code := range language.Codes() {
		for _, d := range All() {
			want := cuisineOf(d.Name, "en")
			rd := In(food.ReaderFor(code))
			name := rd.Name(d)
			// "Crema catalana" says where it is from, whatever the English call it.
			namesPlace := rd.says(rd.read(name)).cuisines != 0
			if got := cuisineOf(name, code); rd.Proposes(d) && len(want) > 0 && !slices.Equal(got, want) && !namesPlace {
				t.Errorf("%s: %s is %q, but %s is %q", code, name, got, d.Name, want)
			}
		}
	}
}

func readLines(lines string) []parse.Line {
	return parse.ReadRecipe(food.English(), &recipe.Recipe{Ingredients: recipeOf("", lines).Ingredients}).Lines
}
