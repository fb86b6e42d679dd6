package parse

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
)

func parsed(title string, lines []string, steps ...string) (*recipe.Recipe, *Reading) {
	r := &recipe.Recipe{Card: recipe.Card{Title: title}}
	for _, text := range lines {
		r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: text})
	}
	for _, text := range steps {
		r.Steps = append(r.Steps, recipe.Step{Text: text})
	}
	return r, AnnotateRecipe(food.English(), r)
}

func annotated(lines []string, steps ...string) []recipe.Step {
	r, _ := parsed("", lines, steps...)
	return r.Steps
}

// timerCases give each step's timers in seconds.
var timerCases = map[string]string{
	"Bake for 20 minutes, then rest 5 mins.":         "1200 300",
	"Simmer 10-12 min.":                              "600-720",
	"Simmer 10 to 12 more MINUTES":                   "600-720",
	"Simmer between 10 and 12 minutes":               "600-720",
	"Fry 30 seconds to 1 minute":                     "30-60",
	"Blend for 45s":                                  "45",
	"Roast 1 hour 15 minutes":                        "4500",
	"Roast 1 hr. 15 min.":                            "4500",
	"Roast 1 hour, 15 minutes.":                      "4500",
	"Roast 1 hour and 15 minutes":                    "4500",
	"Roast 1 hour to 1 hour 15 minutes":              "3600-4500",
	"Roast 1 hour. 10 minutes before the end, baste": "3600 600",
	"Chill for half an hour":                         "1800",
	"Chill for a half-hour":                          "1800",
	"Chill for a quarter of an hour":                 "900",
	"Chill for three-quarters of an hour":            "2700",
	"Chill an hour and a half":                       "5400",
	"Chill one and a half hours":                     "5400",
	"Chill 1½–2 hours":                               "5400-7200",
	"Chill 1-1/2 hours":                              "5400",
	"Chill 1 hour and half the dough will do":        "3600",
	"Stir a minute or two":                           "60-120",
	"Stir another minute":                            "60",
	"Stir another 5 minutes":                         "300",
	"Stir for a couple of minutes":                   "120",
	"Stir for 5 or so minutes":                       "300",
	"Knead twenty-five minutes":                      "1500",
	"Give it a 10-minute rest":                       "600",
	"Bake at 350 - 20 minutes":                       "1200",
	"Cuire 1h30":                                     "5400",
	"Ca. 1,5 Stunden garen, dann 10 bis 15 Minuten":  "5400 600-900",
	"Hornear una hora y media":                       "5400",
	"Cozinhe por 10 a 15 minutos":                    "600-900",
	"Fry a second batch for a few minutes":           "",
	"Heat to 180C, as in the 1950s, for 2 people":    "",
	"Leave for 0 minutes or 999999 hours":            "",
}

func TestTimers(t *testing.T) {
	for text, want := range timerCases {
		var got []string
		for _, timer := range annotated(nil, text)[0].Timers {
			got = append(got, strings.TrimSuffix(fmt.Sprint(timer.Seconds, "-", timer.MaxSeconds), "-0"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has timers %v, want %q", text, got, want)
		}
	}
}

func TestTimersOfALongStep(t *testing.T) {
	timers := annotated(nil, strings.Repeat("Now simmer 1 hour 15 minutes. ", 500))[0].Timers
	if want := slices.Repeat([]recipe.Timer{{Seconds: 4500}}, 500); !slices.Equal(timers, want) {
		t.Errorf("got %d timers: %v", len(timers), slices.Compact(timers))
	}
}

func TestStepIngredients(t *testing.T) {
	for _, c := range []struct{ name, lines, steps, want string }{
		{"plurals and short names", "2 tomatoes|1 tbsp olive oil|2 bay leaves|4 chicken thighs",
			"Heat the oil.|Add the chicken, a bay leaf and the Tomato.", "[1] [0 2 3]"},
		{"a compound is not its parts", "1 cup peanut butter|50 g butter|1 cup chicken stock",
			"Melt the butter.|Add the peanut butter.|Serve with chicken.", "[1] [0] []"},
		{"either food of a line", "salt and pepper|1 cup milk or cream", "Add pepper.|Pour in the cream.", "[0] [1]"},
		{"comments do not count", "1 egg, beaten with milk", "Warm the milk.", "[]"},
		{"verbs and descriptions", "1 cup cream|1 cup brown sugar|50 g butter|1 tsp baking powder",
			"Cream the butter.|Bake on a baking sheet until brown.", "[2] []"},
		{"generic words", "1 tbsp soy sauce|2 filo sheets", "Add the soy.|Pour the sauce on a sheet.", "[0] []"},
		{"one food twice, in order", "1 cup sugar|1 egg|2 tbsp sugar", "Beat sugar and egg until the sugar melts.|Dust with sugar.", "[0 1] [2]"},
		{"one food twice, by amount", "1 cup sugar|2 tbsp sugar", "Take 2 tablespoons of the sugar.", "[1]"},
		{"a plural takes each kind", "1 red onion|1 white onion", "Slice the onions.", "[0 1]"},
		{"all the ingredients", "1 banana|1 cup milk|mint", "Blend all the ingredients.|Top with mint.", "[0 1] [2]"},
		{"other languages", "2 Zwiebeln|200 g de farinha de trigo", "Die Zwiebeln hacken.|Junte a farinha.", "[0] [1]"},
	} {
		var got []string
		for _, step := range annotated(strings.Split(c.lines, "|"), strings.Split(c.steps, "|")...) {
			got = append(got, fmt.Sprint(step.Ingredients))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func FuzzAnnotate(f *testing.F) {
	for text := range timerCases {
		f.Add("1 cup sugar\n2 tbsp brown sugar\nsalt and pepper", text+" with 2 tbsp sugar and all ingredients")
	}
	f.Fuzz(func(t *testing.T, list, text string) {
		lines := strings.Split(list, "\n")
		step := annotated(lines, text)[0]
		for _, timer := range step.Timers {
			if timer.Seconds < 1 || timer.MaxSeconds != 0 && timer.MaxSeconds <= timer.Seconds {
				t.Errorf("impossible timer %+v", timer)
			}
		}
		for i, n := range step.Ingredients {
			if n < 0 || n >= len(lines) || i > 0 && n <= step.Ingredients[i-1] {
				t.Errorf("indexes %v into %d lines", step.Ingredients, len(lines))
			}
		}
	})
}

func TestAStepMeansTheFoodThatItNames(t *testing.T) {
	for _, c := range []struct{ lines, step, want string }{
		{"2 chicken breasts|1 cup chicken broth", "Pour in the chicken bone broth.", "[1]"},
		{"2 chicken breasts|1 onion", "Pour in the chicken bone broth.", "[]"},
		{"1 whole chicken", "Pour in the chicken stock.", "[]"},
		{"1 tsp baking powder|1 cup powdered sugar", "Dust with powder sugar.", "[1]"},
		{"2 tbsp olive oil", "Drain on paper to absorb excess oil.", "[]"},
		{"1 lb chicken|2 cloves garlic", "Add any vegetables.", "[]"},
		{"200 g spaghetti|1 onion", "Drain the pasta.", "[0]"},
		{"salt|1 tsp cumin|1 lb pork", "Add salt cumin and water. Pork goes last.", "[0 1 2]"},
		{"For the sauce:|1 cup milk", "Stir the sauce, then add all remaining ingredients.", "[1]"},
	} {
		if got := fmt.Sprint(annotated(strings.Split(c.lines, "|"), c.step)[0].Ingredients); got != c.want {
			t.Errorf("%q with %q uses %s, want %s", c.step, c.lines, got, c.want)
		}
	}
}

func TestTimersInOtherScriptsAndComparisons(t *testing.T) {
	for step, want := range map[string]string{
		"Cook for 1 min less than the pack says.": "[]", "Boil 2 minutes shy of al dente, then rest 5 minutes.": "[{300 0}]",
		"Cook 5 minutes, less if thin.": "[{300 0}]", "弱火で8分煮る。": "[{480 0}]", "小火煮10分钟即可": "[{600 0}]",
		"1時間半寝かせる": "[{5400 0}]", "3分の1を加える": "[]",
	} {
		if got := fmt.Sprint(annotated(nil, step)[0].Timers); got != want {
			t.Errorf("%q has the timers %s, want %s", step, got, want)
		}
	}
}

func TestFoodsThatTheLinesLack(t *testing.T) {
	for _, c := range []struct{ title, lines, step, want string }{
		{"Sunday Supper", "1 cup flour", "Pat the chicken thighs dry.", "chicken-thigh"},
		{"Pesto", "basil|garlic", "Pound with the pine nuts.", "pine-nut"},
		{"Southern Fried Chicken", "1 cup flour", "Fry the pieces until golden.", "chicken"},
		{"Thai-Style Shrimp", "1 cup rice", "Cook.", "shrimp"},
		{"Shrimp Pasta", "200 g penne", "Cook.", "shrimp"},
		{"Risotto", "1 cup rice", "Ladle in the chicken stock.", "chicken"},
		{"Roasted Cockles", "1 lemon", "Roast.", "cockle"},
		{"Oat Bars", "2 cups oats", "Butter a dish.", "butter"},
		{"Soup", "1 onion", "Fry the onion. Add the bacon. Serve with sausages.", "bacon"},
		{"Steak and Rice", "1 cup rice", "Cook.", "steak"},
		{"Supper", "1 onion", "Brown the meat.", "meat"},
		{"Soup", "1 onion", "Serve hot, then stir in the bacon.", "bacon"},
		{"Rice for Two with Prawns", "1 cup rice", "Cook.", "shrimp"},

		{"Cauliflower Steaks", "1 cauliflower", "Roast the steaks.", ""},
		{"Grilled Tuna", "1 lb tuna", "Turn the steaks.", ""},
		{"Crab Salad", "1 crab", "Pick the meat.", ""},
		{"Pie", "4 apples", "Serve topped with cream.", ""},
		{"Salsa", "2 tomatoes", "Serve with grilled chicken or fish.", ""},
		{"Salsa", "2 tomatoes", "This is great on eggs. You can add shrimp.", ""},
		{"Salsa", "2 tomatoes", "Variation: chop finely. Stir in the crab.", ""},
		{"Raisin Sauce for Ham", "1 cup raisins", "Brush it over the ham.", ""},
		{"Mock Tuna Salad", "1 can chickpeas", "Spread the tuna thinly.", ""},
		{"Zucchini \"Crab\" Bites", "2 zucchini", "Fry.", ""},
		{"Coconut Bacon", "1 cup coconut", "Bake the bacon.", ""},
		{"Turkey Brine", "1 cup salt", "Soak the turkey.", ""},
		{"No-Egg Cookies", "1 cup flour", "Roll the cookies into walnut-sized balls, the size of an egg.", ""},
		{"Latte", "1 cup almond milk", "Warm the milk in a steamer. Cream the mixture, and lift with a fish spatula.", ""},
		{"Roast", "1 whole chicken", "Tie the drumsticks, and make the gravy.", ""},
	} {
		_, read := parsed(c.title, strings.Split(c.lines, "|"), c.step)
		if got := strings.Join(idsOf(read.Unlisted()), " "); got != c.want {
			t.Errorf("%s: %q lacks %q, want %q", c.title, c.step, got, c.want)
		}
	}
}

func TestTheVerdictOutlivesTheSteps(t *testing.T) {
	r, _ := parsed("Sunday Supper", []string{"1 cup flour"}, "Pat the chicken thighs dry.")
	r.DropSteps()
	if read := ReadRecipe(food.English(), r); read.RulesOut&food.Vegetarian == 0 || (read.RulesOut|read.Doubts)&food.Dairy != 0 {
		t.Errorf("it rules out %v", read.RulesOut.Names())
	}
}
