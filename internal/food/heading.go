package food

import (
	"slices"
	"strings"
	"unicode"
)

// withoutTitle drops a leading "For the sauce:" or "To serve,".
func (v *vocabulary) withoutTitle(tokens []token) (_ []token, titled bool) {
	if len(tokens) < 2 || tokens[0].text != "for" && tokens[0].text != "to" {
		return tokens, false
	}
	for i, t := range tokens {
		if t.text == ":" || t.text == "," || t.text == "(" || isNumber(t.text) {
			if t.mark && t.text != "(" {
				i++
			}
			return tokens[i:], true
		}
	}
	// Without punctuation, "to serve yogurt" still asks for yogurt.
	isFood := func(p piece) bool { return p.role == roleFood }
	if the := slices.IndexFunc(tokens, func(t token) bool { return t.text == "the" }); the == 1 || len(tokens) == 2 ||
		the > 1 && v.terms[tokens[len(tokens)-1].id].role != roleUnknown && !slices.ContainsFunc(v.pieces(tokens), isFood) {
		return nil, true
	}
	return tokens, false
}

// isEquipment reports whether a line starts with a tool and offers no food beside it.
func (v *vocabulary) isEquipment(all []segment) bool {
	found := false
	for _, s := range all {
		if found && s.joiner == rolePurpose {
			break
		}
		// An unknown word beside the tool may be a food: "kofta skewers". So is the butter of "cake tin, buttered".
		if s.head() >= 0 || v.modified(0, s) != 0 || !found && (s.holds(roleUnknown) || s.holds(roleLabel)) {
			return false
		}
		found = found || s.holds(roleEquipment)
	}
	return found
}

// endsAsHeading finds "Cheese sauce:", but not "2 eggs:" or "Butter for greasing:".
func endsAsHeading(tokens []token, all []segment) bool {
	if tokens[len(tokens)-1].text != ":" || slices.ContainsFunc(tokens, func(t token) bool { return isNumber(t.text) }) {
		return false
	}
	return len(all) < 2 || all[1].joiner != rolePurpose || all[0].last().role != roleFood
}

// heads reports whether an unrecognised line without a colon is the title of
// the next. "Dressing" can also be an ingredient, so the next must have an amount.
func (v *vocabulary) heads(text, next string) bool {
	if len(text) > longestLine || strings.ContainsFunc(text, unicode.IsNumber) || !strings.ContainsFunc(next, unicode.IsNumber) {
		return false
	}
	title, _, _ := strings.Cut(text, "(")
	tokens := v.tokens(nil, title)
	if len(tokens) == 0 {
		return false
	}
	last := tokens[len(tokens)-1]
	if last.text == "ingredient" || len(tokens) == 1 && title == text && v.terms[last.id].role == roleLabel {
		return true
	}
	shouted := title == strings.ToUpper(title) && next != strings.ToUpper(next)
	return shouted && !(segment{pieces: v.pieces(tokens)}).holds(roleUnknown)
}
