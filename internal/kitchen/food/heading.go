package food

import (
	"slices"
	"strings"
	"unicode"

	"larder/internal/kitchen/language"
	"larder/internal/recipe"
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

// isRemark reports whether a line is a note, a tip, a footnote or a list of tools.
func (rd *Reader) isRemark(scanned *language.Text, tokens []token) bool {
	if len(tokens) == 0 {
		return false
	}
	if label, rest := rd.labelCues(tokens); label&cueNote != 0 && rest < len(tokens) && !slices.ContainsFunc(tokens[:rest], rd.isFood) {
		// "Tip: 2 tbsp butter" is an ingredient all the same.
		amount, _ := scanned.AmountAt(tokens[rest].source)
		return !amount.Unit.Measures() || !rd.readTokens(scanned, slices.Clone(tokens[rest:])).Known
	}
	if first := tokens[0]; language.IsNumber(first.text) || first.is(language.Numeral|language.FractionWord) {
		return false
	}
	if rd.terms[tokens[0].id].cues&cueServing != 0 && tokens[0].plural && scanned.At(1).Kind == language.Number {
		return true // "Serves 4"
	}
	// A star is also a bullet, so a footnote must read as a sentence.
	const shortestSentence = 5
	starred, stopped := scanned.At(0).Mark == '*', scanned.At(len(scanned.Tokens)-1).Mark == '.'
	// An ingredient has its shop talk in a comment: "sumac (available at Turkish shops)".
	opening := tokens
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.mark }); i >= 0 && !starred && !stopped {
		opening = tokens[:i]
	}
	if rd.cuesIn(opening)&cueShopTalk == 0 {
		return starred && stopped && scanned.At(1).Glued && len(tokens) >= shortestSentence && !rd.readTokens(scanned, slices.Clone(tokens)).Certain()
	}
	return starred || !rd.readTokens(scanned, slices.Clone(tokens)).Known || rd.cuesIn(tokens[:min(2, len(tokens))])&cueShopTalk != 0 ||
		stopped && tokens[0].capital && len(tokens) >= 2*shortestSentence
}

func (rd *Reader) isFood(t token) bool { return rd.terms[t.id].role == roleFood }

func (rd *Reader) isStrange(t token) bool { return rd.terms[t.id].role == roleUnknown && !t.mark }

// isEquipment reports whether a line starts with a tool and offers no food beside it.
func (rd *Reader) isEquipment(tokens []token, all []segment) bool {
	// A vessel is a tool unless it holds something: "1 heavy pot", but not "1 pot of zorb".
	vessel := func(s segment) bool {
		return rd.terms[s.last().at].cues&cueVessel != 0 && (len(s.pieces) > 3 || len(tokens) == 1 && tokens[0].capital)
	}
	found := slices.ContainsFunc(all, vessel) && !slices.ContainsFunc(tokens, rd.isStrange) && !slices.ContainsFunc(tokens, rd.isFood)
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

// isOneOfShoutedTitles reports whether line i is set as a title in capitals, in a recipe that has
// another. Alone, "PEANUTS" is more likely an ingredient.
func isOneOfShoutedTitles(all []recipe.Ingredient, i int) bool {
	shouted := func(text string) bool {
		return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
	}
	isTitle := func(j int) bool {
		return j+1 < len(all) && shouted(all[j].Text) && !strings.ContainsFunc(all[j].Text, unicode.IsNumber) &&
			!shouted(all[j+1].Text) && strings.ContainsFunc(all[j+1].Text, unicode.IsNumber)
	}
	if !isTitle(i) {
		return false
	}
	for j := range all {
		// The lines under this one carry its name once they have their sections.
		if j != i && isTitle(j) || shouted(all[j].Section) && all[j].Section != all[i].Text {
			return true
		}
	}
	return false
}
