package ingredient

import (
	"slices"

	"larder/internal/recipe"
)

// Annotate sets each step's Timers and Ingredients from its text.
// The ingredients are those that Parse gave.
func Annotate(steps []recipe.Step, ingredients []recipe.Ingredient) {
	if len(steps) == 0 {
		return
	}
	var buf [maxTokens]token
	names := indexNames(ingredients, buf[:])
	var catchAll *recipe.Step
	for n := range steps {
		step := &steps[n]
		step.Timers = nil
		var found [32]int
		used := found[:0]
		for text := step.Text; text != ""; {
			var ts tokens
			ts, text = scanSentences(text, buf[:])
			step.Timers = ts.appendTimers(step.Timers)
			used = names.appendMentions(used, &ts, n+1)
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

// scanSentences is scan, but it stops at a break where it can, so that no phrase is cut in two.
func scanSentences(text string, buf []token) (tokens, string) {
	ts, rest := scan(text, buf)
	if rest == "" {
		return ts, ""
	}
	for i := len(ts.list) - 1; i > len(ts.list)/2; i-- {
		if t := &ts.list[i]; (t.mark == '.' || t.mark == ',') && (ts.list[i-1].seconds == 0 || ts.at(i+1).kind == word) {
			return tokens{text, ts.list[:i+1]}, text[t.to:]
		}
	}
	return ts, rest
}
