package parse

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// ReaderOf returns the reader of a recipe's language, or the English one if we lack that language.
func ReaderOf(r *recipe.Recipe) *food.Reader {
	lines := make([]string, len(r.Ingredients))
	for i := range r.Ingredients {
		lines[i] = writtenAs(&r.Ingredients[i])
	}
	rd, _ := ReaderOfLines(r.Language, lines)
	return rd
}

// ReaderOfLines is ReaderOf for the tag that a page gives and its ingredient lines. Where the
// page names no language or the wrong one, the lines decide, and the tag comes back corrected.
func ReaderOfLines(tag string, lines []string) (_ *food.Reader, corrected string) {
	named := language.CodeOf(tag)
	best, likely := cmp.Or(food.ReaderFor(named), food.English()), language.Likely(lines)
	// Only a dispute loads a further language.
	if len(likely) == 0 || likely[0] == cmp.Or(named, food.ListsLanguage) {
		return best, tag
	}
	// A language must know a good part of the lines: one that we lack has a few words of its neighbours.
	most := max(reader{best}.countKnown(lines), len(lines)*2/5)
	if best.Code != cmp.Or(named, food.ListsLanguage) {
		most = len(lines) * 3 / 5
	}
	for _, code := range likely {
		if known := (reader{food.ReaderFor(code)}).countKnown(lines); known > most {
			best, most, tag = food.ReaderFor(code), known, code
		}
	}
	return best, tag
}

// countKnown counts the lines whose foods the language's own words name.
func (rd reader) countKnown(lines []string) (known int) {
	scanned := rd.Scan("")
	for _, text := range lines {
		scanned.Scan(unescape(text))
		if line := rd.ownFoodsOf(scanned); line.Known && !line.Guessed {
			known++
		}
	}
	return known
}

// foodsOfOne reads a text in the reader's language and, where that has no word for it, in English.
func (rd reader) foodsOfOne(scanned *language.Text) Line {
	line := rd.ownFoodsOf(scanned)
	switch {
	case rd.IsEnglish() || len(scanned.Source) > longestLine:
		return line
	case rd.isEnglishName(scanned):
		return english().read(scanned.Source)
	case line.Certain() && !line.Guessed:
		return line
	}
	text, foreign := rd.forEnglish(scanned.Source)
	inEnglish := english().read(text)
	// A word that English passes over may be a food in the line's own language. And
	// one word that the language has itself is no English one: "pâte" is not pâté.
	if inEnglish.Known && !inEnglish.Guessed && len(inEnglish.Asides) == 0 && (foreign || len(inEnglish.Words) > 1) {
		return inEnglish
	}
	if line.Guessed && rd.mayNameDish(scanned, line) {
		line.Doubts = food.Anything &^ line.RulesOut
	}
	return line
}

// mayNameDish reports whether an unknown word beside a line's food may make a dish of it: "salade piémontaise". Where
// the food comes first that is common, and only produce that the line counts or prepares is safe from it.
func (rd reader) mayNameDish(scanned *language.Text, line Line) bool {
	f := line.Needs[0].AnyOf[0]
	if isSalad := f.Is(food.ByID("salad-greens")); isSalad || !rd.HeadFirst {
		return isSalad
	}
	measures := func(t language.Token) bool { return t.Unit.Measures() || t.Unit.Kind == language.Packaged }
	isRaw := scanned.Has(language.Preparation|language.Ground) || hasNumber(scanned.Source) && !slices.ContainsFunc(scanned.Tokens, measures)
	return !isRaw || !f.Produce || f.HiddenByKind(false) != 0
}

// isEnglishName finds a food's English name that the language would take apart: "rose water" in French.
func (rd reader) isEnglishName(scanned *language.Text) bool {
	return len(scanned.Tokens) > 1 && scanned.At(0).Kind == language.Word && food.Named(scanned.Source) != nil && rd.Named(scanned.Source) == nil
}

// forEnglish returns a text without the harmless words that only the reader's language has: "2 sour cream"
// for "2 EL sour cream". foreign says that the language lacks one of the words.
func (rd reader) forEnglish(text string) (_ string, foreign bool) {
	var kept []string
	for word := range strings.FieldsSeq(text) {
		own := rd.piecesOf(word)
		foreign = foreign || own.holds(food.RoleUnknown)
		says := func(p food.Piece) bool {
			return p.Role != food.RoleFiller && p.Role != food.RoleMeasure && p.Role != food.RoleNumber || rd.Senses[p.At].Adds != 0
		}
		if slices.ContainsFunc(own, says) || !english().piecesOf(word).holds(food.RoleUnknown) {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " "), foreign
}

// piecesOf returns the phrases of a short text, with its head last.
func (rd reader) piecesOf(text string) pieces { return rd.Pieces(rd.NameTokens(nil, rd.Scan(text))) }
