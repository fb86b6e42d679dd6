package dish

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/testkit"
)

func TestCatalogueIsValid(t *testing.T) {
	c, err := readCatalogue(dataFiles)
	if err != nil || len(c.dishes) < 1000 {
		t.Errorf("%d dishes, with faults:\n%v", len(c.dishes), err)
	}
	for _, d := range All() {
		for _, name := range append(d.names(), d.ID) {
			if Named(strings.ToUpper(name)+" recipe") != d {
				t.Errorf("%q does not name %s", name, d.ID)
			}
			for _, title := range []string{name, "The Best Easy " + name + " Recipe (with Video)"} {
				if !slices.Contains(English().Titled(title), d) {
					t.Errorf("the title %q is not %s", title, d.ID)
				}
			}
		}
	}
}

func TestTitlesAreDishes(t *testing.T) {
	for _, c := range []struct{ name, yes, no string }{
		{"shakshuka", "Easy One-Pan Shakshuka with Feta", "Shakshuka Pizza"},
		{"chili", "Vegan chili;Chilli con carne;Chili, Texas style", "Chili Oil;Sweet chili chicken;Chili and lime prawns"},
		{"pancakes", "Fluffy Pancakes for Two;My recipe for pancakes", "Pancake syrup;Sauce for pancakes;Potato Pancakes"},
		{"potato salad", "Potato and Egg Salad", "Sweet Potato Salad;Pear Salad with Potatoes"},
		{"mushroom risotto", "Risotto with Mushrooms", "Pea Risotto"},
		{"chicken teriyaki", "Teriyaki Chicken Thighs", "Teriyaki Sauce"},
		{"tzatziki", "Tzatziki Sauce", "Steak Salad with Tzatziki Sauce"},
		{"Gulaschsuppe", "Ungarische Gulaschsuppe", "Tomatensuppe"},
		{"温泉たまご", "簡単15分！失敗しない温泉たまごの作り方", "クリームスープ"},
		{"chicken with lemon and capers", "Lemon Caper Chicken", "Lemon Chicken"},
	} {
		for want, titles := range map[bool]string{true: c.yes, false: c.no} {
			for title := range strings.SplitSeq(titles, ";") {
				if English().TitleMatches(c.name, title) != want || !English().TitleMatches(title, title) {
					t.Errorf("is %q %s? want %v", title, c.name, want)
				}
			}
		}
	}
}

func TestTitlesAsPublishersWriteThem(t *testing.T) {
	testkit.ForCases(t, "testdata/titles.txt", func(dish, title string, want bool) {
		if English().TitleMatches(dish, title) != want {
			t.Errorf("is %q %s? want %t", title, dish, want)
		}
	})
}

func TestAPluralInATitleMayBeAnotherFood(t *testing.T) {
	for title, want := range map[string]bool{"Sausage and Peppers": true, "Pepper Steak": false, "Eggs with Jalapeno Peppers": false} {
		if foods := English().FoodsTitled(title); slices.Contains(foods, food.Named("bell pepper")) != want {
			t.Errorf("%q names %v", title, foods)
		}
	}
}
