package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// stepTitles returns, folded, the sections of a method and the steps that are short enough to be one.
func stepTitles(steps []recipe.Step) (titles []string) {
	for _, step := range steps {
		for _, text := range []string{step.Section, step.Text} {
			if text != "" && strings.Count(text, " ") <= mostHeadingWords {
				titles = append(titles, language.Fold(text))
			}
		}
	}
	return titles
}

// namesWhatIsMade reports whether line i, which is not recognised, titles a part that the recipe makes itself.
func (p *recipeReader) namesWhatIsMade(all []recipe.Ingredient, i int) bool {
	text := all[i].Text
	if hasNumber(text) || strings.Count(text, " ") > mostHeadingWords || !p.scanned.At(0).Capital || !hasNumber(all[i+1].Text) {
		return false
	}
	return slices.Contains(stepTitles(p.steps), language.Fold(text)) || p.isMadeOfNextLines(all[i+1:])
}

// isMadeOfNextLines finds the "Molho de limão" that stands above lemons and at least one more amount.
func (p *recipeReader) isMadeOfNextLines(next []recipe.Ingredient) bool {
	const longestSection = 8
	tokens := p.AppendTokens(nil, p.scanned)
	if !p.HeadFirst || len(tokens) < 2 || p.Senses[tokens[0].ID].Role != food.RoleLabel || len(next) < 2 || !hasNumber(next[1].Text) {
		return false
	}
	var below []string
	for _, line := range next[:min(len(next), longestSection)] {
		below = append(below, p.Words(line.Text)...)
	}
	unexplained := func(t food.Token) bool {
		return (p.isFood(t) || p.isStrange(t)) && !slices.Contains(below, t.Text)
	}
	return slices.ContainsFunc(tokens, p.isFood) && !slices.ContainsFunc(tokens, unexplained)
}
