package food

import (
	"slices"
	"strings"
	"testing"
)

func TestExcludingAFoodReachesAllThatIsMadeFromIt(t *testing.T) {
	for source, c := range map[string]struct{ in, out string }{
		"alcohol": {
			"red wine, stout, dark rum, mirin, Marsala, Baileys, Angostura bitters, vodka sauce, brandy butter, mead, sake",
			"ginger beer, root beer, red wine vinegar, apple juice, alcohol-free beer, vanilla extract",
		},
		"pork": {
			"bacon, lard, chorizo, prosciutto, gelatin, marshmallow, hot dog, ground meat, meat stock, refried beans, liver, wild boar",
			"beef, chicken stock, turkey bacon, chicken liver, suet, agar, venison, vegan sausage, vegetable stock",
		},
		"wheat": {
			"soy sauce, light soy sauce, hoisin sauce, seitan, couscous, panko, stock cube, beer, noodle",
			"tamari, gluten-free soy sauce, rice noodle, barley, oats, buckwheat, gluten-free flour, malt vinegar",
		},
	} {
		for want, names := range map[bool]string{true: c.in, false: c.out} {
			for name := range strings.SplitSeq(names, ", ") {
				if f := Named(name); f == nil || slices.Contains(Contains(f), Named(source)) != want {
					t.Errorf("%s holds %s: want %t", name, source, want)
				}
			}
		}
	}
}

func TestUsualSourcesNameFoods(t *testing.T) {
	for _, usual := range usualSources {
		for _, id := range append([]string{usual.food}, usual.others...) {
			if ByID(id) == nil {
				t.Errorf("no food has the id %q", id)
			}
		}
	}
}

func TestShellfishIsCrustaceansAndMolluscs(t *testing.T) {
	for _, f := range All() {
		if (f.RulesOut&Tag("shellfish") != 0) != (f.RulesOut&(Tag("crustacean", "mollusc")) != 0) {
			t.Errorf("%s rules out %v", f.ID, f.RulesOut.Names())
		}
	}
}

func TestAllergensAreReadByTheirNamesInLaw(t *testing.T) {
	for name, want := range map[string]Tags{
		"Milk": Dairy, "crustaceans": Tag("crustacean"), "Mollusks": Tag("mollusc"), "sulfites": Tag("sulphites"), "sulphite": Tag("sulphites"),
		"Sulphur dioxide": Tag("sulphites"), "lupine": Tag("lupin"), "celery": Tag("celery"), "MUSTARD": Tag("mustard"), "soybeans": Tag("soy"),
	} {
		if got, err := ParseAllergen(name); got != want {
			t.Errorf("ParseAllergen(%q) = %v, %v", name, got.Names(), err)
		}
	}
}
