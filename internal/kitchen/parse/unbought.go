package parse

import (
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// This file finds the lines that a shopping list leaves out. Filters still count all that they may hold.

var (
	adviceOpenings = foldedInAnyLanguage("headings.txt", "advice openings")
	changeOpenings = foldedInAnyLanguage("headings.txt", "change openings")
	madeAbove      = foldedInAnyLanguage("headings.txt", "made above")
	madeBelow      = foldedInAnyLanguage("headings.txt", "made below")
	doughNames     = foldedInAnyLanguage("headings.txt", "dough names")
	neverFood      = foldedInAnyLanguage("headings.txt", "never food")
)

// NothingToBuy reports whether line i is a heading, a note or a tool, or asks for what the recipe makes itself.
func (r *Reading) NothingToBuy(i int) bool {
	line := &r.Lines[i]
	switch {
	case line.Heading, r.isMadeHere(i), r.titlesDough(i), r.titlesPart(i), line.namesNoFood(), line.isEndOfAnother():
		return true
	case i > 0 && line.At(0).Is(language.Or) && len(line.Tokens) > 1 && !r.Lines[i-1].Heading: // The line above is bought instead.
		return true
	case i > 0 && line.onlyAddsMore(r.Reader), r.changesAnother(i):
		return true
	case r.standsAboveAmount(i) && line.endsInOr(): // So is the line below.
		return true
	case line.Known, line.Main != nil && line.Main.From <= 1:
		return false
	}
	return beginsWith(line.Source, adviceOpenings()) || r.isProse(i) || r.titlesPurpose(i)
}

// IsMostlyUnknown reports whether few of the lines are recognised, as in a language that we lack.
func (r *Reading) IsMostlyUnknown() bool {
	lead := 0
	for i := range r.Lines {
		if r.Lines[i].Known {
			lead -= 2
		} else if !r.Lines[i].Heading {
			lead++
		}
	}
	return lead > 0
}

// endsInOr finds "2 cups vegetables OR", but not "Jell-O" or "Jell O", whose last letter is the Spanish word.
func (l *Line) endsInOr() bool {
	last := l.At(len(l.Tokens) - 1)
	return last.Kind == language.Word && last.Is(language.Or) && !last.Glued && len(last.Key) > 1
}

// isEndOfAnother finds "in small cubes", which a page has parted from its line.
func (l *Line) isEndOfAnother() bool {
	continues := l.Main == nil && (l.At(0).Kind == language.Number || l.At(0).Is(language.Qualifier|language.Manner|language.Preparation))
	return !l.Known && len(l.Words) == 0 && continues || len(l.Tokens) == 1 && l.At(0).Kind == language.Number
}

// onlyAddsMore finds "plus more for greasing", which a page has parted from its line.
func (l *Line) onlyAddsMore(rd *food.Reader) bool {
	if !l.At(0).Is(language.Plus) || l.Main != nil {
		return false
	}
	aim := slices.IndexFunc(l.Tokens, func(t language.Token) bool { return t.Is(language.Aim) })
	return aim > 0 && l.At(aim-1).Is(language.Extra) && !slices.ContainsFunc(l.foodPlaces(rd), func(f foodPlace) bool { return f.From < aim })
}

// changesAnother finds "reduce oats by ¼ cup", where an earlier line has the oats.
func (r *Reading) changesAnother(i int) bool {
	if !opensWith(r.Lines[i].Source, changeOpenings()) {
		return false
	}
	places := r.Lines[i].foodPlaces(r.Reader)
	return len(places) == 1 && slices.ContainsFunc(r.Lines[:i], func(l Line) bool { return l.Known && l.Needs[0].AnyOf[0].Is(places[0].food) })
}

// Correction returns what the amount of line i must be multiplied by, where a page has cut "1,5 TL" in two at its comma.
func (r *Reading) Correction(i int) float64 {
	a := r.Lines[i].Main
	opensWithFigure := a != nil && a.From == 0 && a.NumberEnd == 1
	if i == 0 || !opensWithFigure || !r.Reader.DecimalComma || len(r.Lines[i-1].Tokens) != 1 {
		return 1
	}
	ones, decimals := r.Lines[i-1].At(0), r.Lines[i].At(0)
	areDigits := ones.Kind == language.Number && strings.Trim(ones.Key+decimals.Key, "0123456789") == ""
	whole := ones.Value + decimals.Value/math.Pow10(len(decimals.Key))
	if !areDigits || math.Mod(whole, 0.25) != 0 || a.Low >= 100 || whole == math.Trunc(whole) {
		return 1
	}
	return whole / a.Low
}

func beginsWith(written string, openings []string) bool {
	return opensWith(written, openings) || slices.Contains(openings, foldPhrase(written))
}

// endsWith also finds the last part of a compound.
func endsWith(written string, endings []string) bool {
	folded := foldPhrase(written)
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(folded, ending) })
}

// isMadeHere finds "broth (reserved from the beef)", but not "syrup (recipe below, or bought)".
func (r *Reading) isMadeHere(i int) bool {
	const fewestLinesOfARecipe = 2
	line := &r.Lines[i]
	if len(line.Needs) > 1 || slices.ContainsFunc(line.Tokens, func(t language.Token) bool { return t.Kind == language.Word && t.Is(language.Or|language.Plus) }) {
		return false
	}
	return slices.ContainsFunc(line.Notes, func(s Span) bool {
		note := line.AsWritten(s)
		return len(r.Lines) > 1 && beginsWith(note, madeAbove()) || len(r.Lines)-i > fewestLinesOfARecipe && beginsWith(note, madeBelow())
	})
}

// namesNoFood finds "bamboo cutting board", but not "bread on a cutting board".
func (l *Line) namesNoFood() bool {
	const joins = language.And | language.Or | language.Qualifier | language.Comment
	return l.isBareName() && !l.Has(joins) && endsWith(l.Source, neverFood())
}

// isBareName reports whether the line is a few words, without numbers or punctuation.
func (l *Line) isBareName() bool {
	return len(l.Tokens) <= mostHeadingWords && l.isOnlyWords()
}

func (l *Line) isOnlyWords() bool {
	return l.Main == nil && !slices.ContainsFunc(l.Tokens, func(t language.Token) bool { return t.Kind != language.Word })
}

func (r *Reading) standsAboveAmount(i int) bool {
	return i+1 < len(r.Lines) && r.Lines[i+1].Main != nil
}

// titlesDough finds "Final dough" above its flour. A word that is also a food, as "Massa" is, must be one of several titles.
func (r *Reading) titlesDough(i int) bool {
	line := &r.Lines[i]
	if !line.isBareName() || !r.standsAboveAmount(i) || !endsWith(line.Source, doughNames()) {
		return false
	}
	if line.Known {
		return len(line.Tokens) == 1 && slices.ContainsFunc(r.Lines, func(l Line) bool { return l.Title })
	}
	return slices.ContainsFunc(r.Lines[i+1:], func(l Line) bool {
		return l.Known && l.Main != nil && l.Needs[0].AnyOf[0].Is(food.ByID("flour"))
	})
}

// titlesPart finds "Shortbread pastry" and "Italian meringue" above their amounts. The first line must be one of several.
func (r *Reading) titlesPart(i int) bool {
	looksSo := func(j int) bool {
		line := &r.Lines[j]
		plain := slices.ContainsFunc(line.Needs, func(n Need) bool { return n.AnyOf[0].Produce || n.AnyOf[0].Staple || n.AnyOf[0].Is(food.ByID("oil")) })
		readsAsTitle := line.isBareName() && len(line.Tokens) > 1 && line.At(0).Capital && len(line.Notes) == 0
		return readsAsTitle && !plain && r.standsAboveAmount(j) && r.standsAboveAmount(j+1)
	}
	if !looksSo(0) || !looksSo(i) {
		return false
	}
	for j := 1; j < len(r.Lines); j++ {
		if looksSo(j) {
			return true
		}
	}
	return false
}

// titlesPurpose finds "To brush on the dough before baking".
func (r *Reading) titlesPurpose(i int) bool {
	line := &r.Lines[i]
	the := slices.IndexFunc(line.Tokens, func(t language.Token) bool { return t.Is(language.Determiner) })
	return line.At(0).Is(language.TitleOpener) && the > 2 && line.isOnlyWords() && r.standsAboveAmount(i) && len(line.foodPlaces(r.Reader)) == 0
}

// isProse finds whole sentences about foods that other lines ask for.
func (r *Reading) isProse(i int) bool {
	const fewestWords = 15
	line := &r.Lines[i]
	if strings.Count(line.Source, " ")+1 < fewestWords || !strings.HasSuffix(line.Source, ".") {
		return false
	}
	isListed := func(f *food.Food) bool {
		return slices.ContainsFunc(r.Lines, func(l Line) bool {
			return slices.ContainsFunc(l.Needs, func(n Need) bool { return n.AnyOf[0].Is(f) })
		})
	}
	isNew := func(place foodPlace) bool {
		return !isListed(place.food) && !slices.ContainsFunc(food.Contains(place.food), isListed)
	}
	places := line.foodPlaces(r.Reader)
	return len(places) > 0 && !slices.ContainsFunc(places, isNew)
}
