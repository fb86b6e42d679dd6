package ingredient

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"larder/internal/recipe"
)

func annotated(lines []string, texts ...string) []recipe.Step {
	var steps []recipe.Step
	for _, text := range texts {
		steps = append(steps, recipe.Step{Text: text})
	}
	Annotate(english, steps, parseAll(lines))
	return steps
}

func parseAll(lines []string) []recipe.Ingredient {
	parsed := make([]recipe.Ingredient, len(lines))
	for i, line := range lines {
		parsed[i] = Parse(english, line)
	}
	return parsed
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
