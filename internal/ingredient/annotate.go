package ingredient

import (
	"slices"

	"larder/internal/language"
	"larder/internal/recipe"
)

// Annotate sets each step's Timers and Ingredients from its text.
// The ingredients are those that Parse gave.
func Annotate(l *language.Language, steps []recipe.Step, ingredients []recipe.Ingredient) {
	if len(steps) == 0 {
		return
	}
	ts := text{&language.Text{Language: l, Tokens: make([]language.Token, 0, language.MaxTokens)}}
	names := indexNames(ingredients, ts)
	var catchAll *recipe.Step
	for n := range steps {
		step := &steps[n]
		step.Timers = nil
		var found [32]int
		used := found[:0]
		for rest := step.Text; rest != ""; rest = ts.Rest {
			ts.ScanSentences(rest)
			step.Timers = ts.appendTimers(step.Timers)
			used = names.appendMentions(used, ts, n+1)
			if catchAll == nil && ts.saysEverything() {
				catchAll = step
			}
		}
		slices.Sort(used)
		step.Ingredients = append([]int(nil), used...)
	}
	if catchAll != nil {
		catchAll.Ingredients = names.appendUnmentioned(catchAll.Ingredients)
		slices.Sort(catchAll.Ingredients)
	}
}
