package food

import (
	"slices"
	"strings"
	"unicode"

	"larder/internal/language"
)

// withoutTitle drops a leading "For the sauce:" or "To serve,".
func (rd *Reader) withoutTitle(tokens []token) (_ []token, titled bool) {
	if len(tokens) < 2 || !tokens[0].is(language.TitleOpener) {
		return tokens, false
	}
	for i, t := range tokens {
		if t.text == ":" || t.text == "," || t.text == "(" || language.IsNumber(t.text) {
			if t.mark && t.text != "(" {
				i++
			}
			return tokens[i:], true
		}
	}
	// Without punctuation, "to serve yogurt" still asks for yogurt.
	isFood := func(p piece) bool { return p.role == roleFood }
	if the := slices.IndexFunc(tokens, func(t token) bool { return t.is(language.Determiner) }); the == 1 || len(tokens) == 2 ||
		the > 1 && rd.terms[tokens[len(tokens)-1].id].role != roleUnknown && !slices.ContainsFunc(rd.pieces(tokens), isFood) {
		return nil, true
	}
	return tokens, false
}

// isEquipment reports whether a line starts with a tool and offers no food beside it.
func (rd *Reader) isEquipment(all []segment) bool {
	found := false
	for _, s := range all {
		if found && s.joiner == rolePurpose {
			break
		}
		// An unknown word beside the tool may be a food: "kofta skewers". So is the butter of "cake tin, buttered".
		if s.head() >= 0 || rd.modified(0, s) != 0 || !found && (s.holds(roleUnknown) || s.holds(roleLabel)) {
			return false
		}
		found = found || s.holds(roleEquipment)
	}
	return found
}

// titles reports whether a line that ends in a colon is a title: "Cheese sauce:", but not "2 eggs:" or "Butter for greasing:".
func titles(tokens []token, all []segment) bool {
	if slices.ContainsFunc(tokens, func(t token) bool { return language.IsNumber(t.text) }) {
		return false
	}
	return len(all) < 2 || all[1].joiner != rolePurpose || all[0].last().role != roleFood
}

// heads reports whether an unrecognised line without a colon is the title of
// the next. "Dressing" can also be an ingredient, so the next must have an amount.
func (rd *Reader) heads(scanned *language.Text, next string) bool {
	text := scanned.Source
	if len(text) > longestLine || strings.ContainsFunc(text, unicode.IsNumber) || !strings.ContainsFunc(next, unicode.IsNumber) {
		return false
	}
	title, _, _ := strings.Cut(text, "(")
	tokens := rd.tokens(nil, scanned)
	if i := slices.IndexFunc(tokens, func(t token) bool { return scanned.Tokens[t.source].From >= len(title) }); i >= 0 {
		tokens = tokens[:i]
	}
	if len(tokens) == 0 {
		return false
	}
	last := tokens[len(tokens)-1]
	if last.is(language.Ingredients) || len(tokens) == 1 && title == text && rd.terms[last.id].role == roleLabel {
		return true
	}
	shouted := title == strings.ToUpper(title) && next != strings.ToUpper(next)
	return shouted && !(segment{pieces: rd.pieces(tokens)}).holds(roleUnknown)
}
