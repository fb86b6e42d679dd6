package parse

import (
	"fmt"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// opened returns a parser after the opening pass, and without the pass that finds foods.
func opened(line string) *parser {
	p := &parser{Line: &Line{Passage: Passage{Text: english().Scan(line)}}, rd: english()}
	p.readOpening()
	return p
}

func lineOf(code, text string) Line {
	_, line := ReadLine(food.ReaderFor(code), text)
	return line
}

func TestTheOpeningPass(t *testing.T) {
	for line, want := range map[string]string{
		"▢ 2 eggs": "2 eggs", "Garnish: 1 lime": "1 lime", "[Dough] 300 g flour": "300 g flour", "about 1 cup": "1 cup",
		"grated zest of 2 limes": "2 limes", "up to 3 eggs": "3 eggs", "scant ½ cup": "½ cup", "salt": "salt",
	} {
		if p := opened(line); p.Written(p.lead, len(p.Tokens)) != want {
			t.Errorf("%q leads with %q", line, p.Written(p.lead, len(p.Tokens)))
		}
	}
}

func TestTheAmountsPassGivesEachItsPlaceAndRole(t *testing.T) {
	roles := map[Role]string{Own: "own", Twin: "twin", Size: "size", Vague: "vague"}
	for line, want := range map[string]string{
		"1 cup (120 g) flour":                "own 1 cup; twin 120 g",
		"2 x 400g tins tomatoes":             "own 2 x 400g tins; size 400g",
		"2 eggs plus 1 yolk":                 "own 2; own 1",
		"1 cup minus 2 tbsp flour":           "own 1 cup minus 2 tbsp",
		"1½ (5 g) teaspoons salt":            "own 1½ (5 g) teaspoons; twin 5 g",
		"½ stock cube, made up to 250ml":     "own ½; own 250ml",
		"2 steaks, 8 oz each":                "own 2; size 8 oz",
		"a few sprigs of thyme":              "vague a few sprigs",
		"1 cup water at 110°F, see note 2":   "own 1 cup",
		"1 onion in a 9 x 13-inch pan ($2)":  "own 1",
		"Flour: 200 g, soaked for 5 minutes": "own 200 g",
	} {
		p := opened(line)
		p.readAmounts()
		var got []string
		for _, a := range p.Amounts {
			got = append(got, roles[a.Role]+" "+p.Written(a.From, a.End))
		}
		if strings.Join(got, "; ") != want || p.Unclear {
			t.Errorf("%q has %q, unclear %t", line, got, p.Unclear)
		}
	}
}

func TestASumIsOneAmountInEveryField(t *testing.T) {
	for line, want := range map[string]string{"1 cup minus 2 tbsp flour": "0.875|cup|flour|", "2 tbsp plus 1 cup sugar": "1.125|cup|sugar|"} {
		if got := summary(fieldsOf(line)); got != want {
			t.Errorf("%q gives %q", line, got)
		}
	}
}

func TestAFoodsStateAndPart(t *testing.T) {
	const shown = language.Treatments | language.Whole
	for _, c := range []struct {
		code, line string
		state      language.Cue
		part       string
	}{
		{"en", "12 pineapple rings", 0, "ring"}, {"en", "10 fresh basil leaves", language.Fresh, "leaf"}, {"en", "2 bay leaves", language.Whole, ""},
		{"en", "1 (4-lb.) chicken", language.Whole, ""}, {"en", "1 lb chicken", 0, ""}, {"en", "1 cup raw rice", language.Raw, ""},
		{"en", "leftover rice", language.Cooked, ""}, {"en", "1 cup rice, cooked according to the packet", 0, ""},
		{"en", "1 can chickpeas", language.Canned, ""}, {"en", "400 g tomatoes (canned)", language.Canned, ""},
		{"en", "1 cup cabbage, or you can use shredded carrots", 0, ""}, {"en", "50 g white onion (dry skins removed)", 0, ""},
		{"en", "500 g potatoes, washed and dried", 0, ""}, {"en", "2 cups fresh or frozen peas", language.Fresh | language.Frozen, ""},
		{"de", "100 g Tomaten getrocknet", language.Dried, ""}, {"es", "3 tomates en rodajas", language.Whole, ""},
	} {
		if line := lineOf(c.code, c.line); len(line.Needs) == 0 || line.Needs[0].State&shown != c.state || line.Needs[0].Part != c.part {
			t.Errorf("%q needs %+v", c.line, line.Needs)
		}
	}
	if needs := lineOf("en", "salt and dried oregano").Needs; needs[0].State != 0 || needs[1].State != language.Dried {
		t.Errorf("two foods share a state: %+v", needs)
	}
	if need := lineOf("en", "100 g nut-free chocolate").Needs[0]; need.Without == 0 || need.Grams != 100 {
		t.Errorf("nut-free chocolate is %+v", need)
	}
}

func TestGarnishesPinchesAndTools(t *testing.T) {
	for text, want := range map[string]string{
		"parsley, to serve": "garnish", "Garnish: 1 lime": "garnish", "chives for the garnish": "garnish", "1 cup basil, plus more to serve": "",
		"a pinch of nutmeg": "pinch", "⅛ tsp mace": "pinch", "chili flakes, to taste": "pinch", "2 tsp cumin, or to taste": "",
		"9-inch springform pan": "tool", "2 eggs": "",
	} {
		line := lineOf("en", text)
		if line.Garnish != (want == "garnish") || line.Pinch != (want == "pinch") || line.Equipment != (want == "tool") {
			t.Errorf("%q: garnish %t, pinch %t, tool %t", text, line.Garnish, line.Pinch, line.Equipment)
		}
	}
	lines := ReadRecipe(food.English(), &recipe.Recipe{Ingredients: []recipe.Ingredient{{Text: "1 leek"}, {Text: "To serve:"}, {Text: "1 lime"}, {Text: "1 egg", Section: "Dough"}}}).Lines
	if got := fmt.Sprint(lines[0].Garnish, lines[2].Garnish, lines[3].Garnish); got != "false true false" {
		t.Errorf("under headings: %s", got)
	}
}

func TestOneReaderOfTimesServesFieldsAndSteps(t *testing.T) {
	for code, said := range map[string]string{"en": "two hours", "de": "zwei Stunden", "fr": "deux heures", "es": "dos horas", "it": "due ore", "nl": "twee uur", "pt": "duas horas"} {
		if timers, minutes := timersOf(code, said), Minutes(food.ReaderFor(code), said); minutes != 120 || len(timers) != 1 || timers[0].Seconds != 7200 {
			t.Errorf("%q is %d minutes, with the timers %v", said, minutes, timers)
		}
	}
}

func TestHeadingsByTheirShape(t *testing.T) {
	for line, want := range map[string]bool{"Sauce:": true, "Für den Teig": true, "Pour l’appareil": true, "For the top chopped peanuts": false, "2 eggs:": false, "Forthe x": false} {
		if HeadsLines(false, line) != want {
			t.Errorf("%q heads lines: want %t", line, want)
		}
	}
	if !AnnouncesMethod("ZUBEREITUNG") || AnnouncesMethod("Dough") || !IsYieldNote("Makes 12 muffins.") || IsYieldNote("Makes 12. Bake them.") {
		t.Error("a method's title or a note on the yield is misread")
	}
}
