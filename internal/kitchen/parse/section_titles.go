package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// markTitles finds the lines that only the rest of the recipe shows to be titles.
func (p *recipeReader) markTitles(r *recipe.Recipe) {
	for i := range len(p.Lines) - 1 {
		switch line, next := &p.Lines[i], r.Ingredients[i+1].Text; {
		case line.Heading:
		case !line.Known && p.heads(line.Text, next):
			line.becomeTitle(0)
		case !line.Known && line.looksLikeTitle() && (titlesSteps(line, r.Steps) || p.standsOutOfList(i)):
			line.becomeTitle(line.RulesOut)
		case line.Certain() && len(line.Needs) == 1 && !line.Needs[0].AnyOf[0].Staple && isOneOfShoutedTitles(r.Ingredients, i):
			p.InHeadings = food.AddFoods(p.InHeadings, slices.Concat(line.Needs[0].AnyOf, line.Also)...)
			line.becomeTitle(line.RulesOut)
		}
	}
	// These come second, since they ask whether the recipe is in parts.
	for i := range len(p.Lines) - 1 {
		if line := &p.Lines[i]; !line.Known && !line.Heading && p.isSubtitle(line, p.Lines[i+1:]) {
			line.becomeTitle(line.RulesOut)
		}
	}
}

// becomeTitle keeps a line's wording, and forgets its foods.
func (l *Line) becomeTitle(rulesOut food.Tags) {
	*l = Line{Passage: l.Passage, Name: l.Name, Notes: l.Notes, name: l.name, Heading: true, Title: true, RulesOut: rulesOut}
}

func (l *Line) looksLikeTitle() bool { return l.At(0).Capital && !hasNumber(l.Source) }

func isShort(text string) bool { return strings.Count(text, " ") <= mostHeadingWords }

// standsOutOfList reports whether line i is a few words without a bullet, between lines that have one.
func (p *recipeReader) standsOutOfList(i int) bool {
	isBulleted := func(at int) bool { return strings.IndexAny(p.Lines[at].Source, "-•") == 0 }
	return i > 0 && isShort(p.Lines[i].Source) && isBulleted(i-1) && isBulleted(i+1)
}

// titlesSteps reports whether a section of the method, or a step that is short enough to be one, has the line's words.
func titlesSteps(line *Line, steps []recipe.Step) bool {
	repeats := func(text string) bool {
		text, _, _ = strings.Cut(text, ":")
		return isShort(text) && language.Fold(text) == language.Fold(line.Source)
	}
	return isShort(line.Source) && slices.ContainsFunc(steps, func(s recipe.Step) bool { return repeats(s.Section) || repeats(s.Text) })
}

// isSubtitle finds a line that only names what those below it make: "Lemon glaze" or "Molho de limão", above a lemon.
func (p *recipeReader) isSubtitle(line *Line, below []Line) bool {
	if !line.looksLikeTitle() {
		return false
	}
	labelled, namesFood := false, false
	for _, piece := range p.Pieces(p.NameTokens(nil, line.Text)) {
		switch piece.Role {
		case food.RoleLabel:
			labelled = true
		case food.RoleFood:
			namesFood = true
			if !slices.ContainsFunc(below, func(l Line) bool { return l.offers(p.Senses[piece.At].Food) }) {
				return false
			}
		case food.RoleFiller, food.RoleAnd, food.RoleWith:
		default:
			return false
		}
	}
	if !namesFood {
		// "Special sauce" may be bought, unless the recipe is in parts.
		return labelled && slices.ContainsFunc(p.Lines, func(l Line) bool { return l.Title })
	}
	return labelled && hasNumber(below[0].Source)
}

// isOneOfShoutedTitles reports whether line i is set as a title in capitals, in a recipe that has
// another. Alone, "PEANUTS" is more likely an ingredient.
func isOneOfShoutedTitles(all []recipe.Ingredient, i int) bool {
	isTitle := func(j int) bool {
		return j+1 < len(all) && isShouted(all[j].Text) && !hasNumber(all[j].Text) &&
			!isShouted(all[j+1].Text) && hasNumber(all[j+1].Text)
	}
	if !isTitle(i) {
		return false
	}
	for j := range all {
		// The lines under this one carry its name once they have their sections.
		if j != i && isTitle(j) || isShouted(all[j].Section) && all[j].Section != all[i].Text {
			return true
		}
	}
	return false
}

// markGarnishes marks the lines under a heading such as "To serve".
func (p *recipeReader) markGarnishes(all []recipe.Ingredient) {
	section, garnish := "", false
	for i := range p.Lines {
		line := &p.Lines[i]
		if all[i].Section != section {
			section = all[i].Section
			p.scanned.Scan(section)
			garnish = titlesGarnishes(p.scanned)
		}
		if line.Title {
			garnish = titlesGarnishes(line.Text)
		}
		line.Garnish = line.Garnish || garnish && !line.Heading
	}
}

// titlesGarnishes finds "To serve" and "Garnishes", but not "Sauce and garnish".
func titlesGarnishes(title *language.Text) bool {
	joins := slices.ContainsFunc(title.Tokens, func(t language.Token) bool { return t.Is(language.And) })
	return title.CuesIn(0, len(title.Tokens))&language.Garnish != 0 && !joins
}
