package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// isRemark reports whether a line is a note, a tip, a footnote or a list of tools.
func (rd reader) isRemark(scanned *language.Text, tokens []food.Token) bool {
	if len(tokens) == 0 {
		return false
	}
	if label, rest := rd.labelHints(tokens); label&food.HintNote != 0 && rest < len(tokens) && !slices.ContainsFunc(tokens[:rest], rd.isFood) {
		// "Tip: 2 tbsp butter" is an ingredient all the same.
		amount, _ := scanned.AmountAt(tokens[rest].Source)
		return !amount.Unit.Measures() || !rd.readTokens(scanned, slices.Clone(tokens[rest:])).Known
	}
	if first := tokens[0]; language.IsNumber(first.Text) || first.Is(language.Numeral|language.FractionWord) {
		return false
	}
	if rd.Senses[tokens[0].ID].Hints&food.HintServing != 0 && tokens[0].Plural && scanned.At(1).Kind == language.Number {
		return true // "Serves 4"
	}
	// A star is also a bullet, so a footnote must read as a sentence.
	const shortestSentence = 5
	starred, stopped := scanned.At(0).Mark == '*', scanned.At(len(scanned.Tokens)-1).Mark == '.'
	// An ingredient has its shop talk in a comment: "sumac (available at Turkish shops)".
	opening := tokens
	if i := slices.IndexFunc(tokens, func(t food.Token) bool { return t.Mark }); i >= 0 && !starred && !stopped {
		opening = tokens[:i]
	}
	if rd.HintsIn(opening)&food.HintShopTalk == 0 {
		return starred && stopped && scanned.At(1).Glued && len(tokens) >= shortestSentence && !rd.readTokens(scanned, slices.Clone(tokens)).Certain()
	}
	isProse := stopped && tokens[0].Capital && len(tokens) >= 2*shortestSentence
	return starred || isProse || !rd.readTokens(scanned, slices.Clone(tokens)).Known || rd.HintsIn(tokens[:min(2, len(tokens))])&food.HintShopTalk != 0
}

func (rd reader) isFood(t food.Token) bool { return rd.Senses[t.ID].Role == food.RoleFood }

func (rd reader) isStrange(t food.Token) bool {
	return rd.Senses[t.ID].Role == food.RoleUnknown && !t.Mark
}

// isEquipment reports whether a line starts with a tool and offers no food beside it.
func (rd reader) isEquipment(tokens []food.Token, all []segment) bool {
	// A vessel is a tool unless it holds something: "1 heavy pot", but not "1 pot of zorb".
	vessel := func(s segment) bool {
		return rd.Senses[s.last().At].Hints&food.HintVessel != 0 && (len(s.pieces) > 3 || len(tokens) == 1 && tokens[0].Capital)
	}
	found := slices.ContainsFunc(all, vessel) && !slices.ContainsFunc(tokens, rd.isStrange) && !slices.ContainsFunc(tokens, rd.isFood)
	for _, s := range all {
		if found && s.joiner == food.RolePurpose {
			break
		}
		// An unknown word beside the tool may be a food: "kofta skewers". So is the butter of "cake tin, buttered".
		if s.head() >= 0 || rd.modified(0, s) != 0 || !found && (s.holds(food.RoleUnknown) || s.holds(food.RoleLabel)) {
			return false
		}
		found = found || s.holds(food.RoleEquipment)
	}
	return found
}

// mostLabelWords is the most words before the colon of "Test-kitchen tip:".
const mostLabelWords = 5

// labelHints returns the hints of the few words before a colon, and where the rest begins.
func (rd reader) labelHints(tokens []food.Token) (_ food.Hint, rest int) {
	for i, t := range tokens[:min(len(tokens), mostLabelWords+1)] {
		if t.Text == ":" {
			return rd.HintsIn(tokens[:i]), i + 1
		}
		if language.IsNumber(t.Text) || t.Text == "(" {
			break
		}
	}
	return 0, 0
}
