package food

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// ParseLanguage returns the reader of a language as a person types it, such as "de" or "pt-BR".
// The error lists the languages that there are.
func ParseLanguage(tag string) (*Reader, error) {
	code, err := language.Parse(tag)
	return ReaderFor(code), err
}

// ReaderOf returns the reader of a recipe's language, or the English one if we lack that language.
func ReaderOf(r *recipe.Recipe) *Reader {
	lines := make([]string, len(r.Ingredients))
	for i, ing := range r.Ingredients {
		lines[i] = cmp.Or(ing.Text, ing.Name)
	}
	rd, _ := ReaderOfLines(r.Language, lines)
	return rd
}

// ReaderOfLines is ReaderOf for the tag that a page gives and its ingredient lines. Where the
// page names no language or the wrong one, the lines decide, and the tag comes back corrected.
func ReaderOfLines(tag string, lines []string) (_ *Reader, corrected string) {
	named := language.CodeOf(tag)
	likely := language.Likely(lines)
	// Only a dispute loads a further language.
	if len(likely) == 0 || likely[0] == cmp.Or(named, listsLanguage) {
		return cmp.Or(ReaderFor(named), English()), tag
	}
	best := cmp.Or(ReaderFor(named), English())
	// A language must know a good part of the lines: one that we lack has a few words of its neighbours.
	most := max(best.countKnown(lines), len(lines)*2/5)
	if best.Code != cmp.Or(named, listsLanguage) {
		most = len(lines) * 3 / 5
	}
	for _, code := range likely {
		if known := ReaderFor(code).countKnown(lines); known > most {
			best, most, tag = ReaderFor(code), known, code
		}
	}
	return best, tag
}

// countKnown counts the lines whose foods the language's own words name.
func (rd *Reader) countKnown(lines []string) (known int) {
	scanned := rd.Scan("")
	for _, text := range lines {
		scanned.Scan(parse.Unescape(text))
		if line := rd.ownFoodsOf(scanned); line.Known && !line.Guessed {
			known++
		}
	}
	return known
}

// foodsOf reads a text in the reader's language and, where that has no word for it, in English.
func (rd *Reader) foodsOf(scanned *language.Text) Line {
	line := rd.ownFoodsOf(scanned)
	switch {
	case rd.isEnglish() || len(scanned.Source) > longestLine:
		return line
	case rd.isEnglishName(scanned):
		return English().read(scanned.Source)
	case line.Certain() && !line.Guessed:
		return line
	}
	text, foreign := rd.forEnglish(scanned.Source)
	english := English().read(text)
	// A word that English passes over may be a food in the line's own language. And
	// one word that the language has itself is no English one: "pâte" is not pâté.
	if english.Known && !english.Guessed && len(english.Asides) == 0 && (foreign || len(english.Words) > 1) {
		return english
	}
	if line.Guessed {
		// In these languages an unknown word beside a food often names a dish: "salade piémontaise".
		line.Doubts = anything &^ line.RulesOut
	}
	return line
}

// isEnglishName finds a food's English name that the language would take apart: "rose water" in French.
func (rd *Reader) isEnglishName(scanned *language.Text) bool {
	return len(scanned.Tokens) > 1 && scanned.At(0).Kind == language.Word && Named(scanned.Source) != nil && rd.Named(scanned.Source) == nil
}

// forEnglish returns a text without the harmless words that only the reader's language has: "2 sour cream"
// for "2 EL sour cream". foreign says that the language lacks one of the words.
func (rd *Reader) forEnglish(text string) (_ string, foreign bool) {
	var kept []string
	for word := range strings.FieldsSeq(text) {
		own := rd.piecesOf(word)
		foreign = foreign || slices.ContainsFunc(own, isUnknown)
		says := func(p piece) bool {
			return p.role != roleFiller && p.role != roleMeasure && p.role != roleNumber || rd.terms[p.at].adds != 0
		}
		if slices.ContainsFunc(own, says) || !slices.ContainsFunc(English().piecesOf(word), isUnknown) {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " "), foreign
}

func isUnknown(p piece) bool { return p.role == roleUnknown }

// piecesOf returns the phrases of a short text, with its head last.
func (rd *Reader) piecesOf(text string) []piece { return rd.pieces(rd.nameTokens(nil, rd.Scan(text))) }
