package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// withoutTitle drops a leading "For the sauce:" or "To serve,".
func (rd reader) withoutTitle(tokens []food.Token) (_ []food.Token, titled bool) {
	if len(tokens) < 2 || !tokens[0].Is(language.TitleOpener) {
		return tokens, false
	}
	for i, t := range tokens {
		if t.Text == ":" || t.Text == "," || t.Text == "(" || language.IsNumber(t.Text) {
			if t.Mark && t.Text != "(" {
				i++
			}
			return tokens[i:], true
		}
	}
	// The article of "para o molho de limão" has been dropped, and left a gap.
	if tokens[1].Source > tokens[0].Source+1 && rd.HeadFirst {
		return nil, true
	}
	// Without punctuation, "to serve yogurt" still asks for yogurt.
	isFood := func(p food.Piece) bool { return p.Role == food.RoleFood }
	if the := slices.IndexFunc(tokens, func(t food.Token) bool { return t.Is(language.Determiner) }); the == 1 || len(tokens) == 2 ||
		the > 1 && rd.Senses[tokens[len(tokens)-1].ID].Role != food.RoleUnknown && !slices.ContainsFunc(rd.Pieces(tokens), isFood) {
		return nil, true
	}
	return tokens, false
}

// isRemark reports whether a line is a note, a tip, a footnote or a list of tools.
func (rd reader) isRemark(scanned *language.Text, tokens []food.Token) bool {
	if len(tokens) == 0 {
		return false
	}
	if label, rest := rd.labelCues(tokens); label&food.HintNote != 0 && rest < len(tokens) && !slices.ContainsFunc(tokens[:rest], rd.isFood) {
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
	return starred || !rd.readTokens(scanned, slices.Clone(tokens)).Known || rd.HintsIn(tokens[:min(2, len(tokens))])&food.HintShopTalk != 0 ||
		stopped && tokens[0].Capital && len(tokens) >= 2*shortestSentence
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

// titles reports whether a line that ends in a colon is a title: "Cheese sauce:", but not "2 eggs:" or "Butter for greasing:".
func titles(tokens []food.Token, all []segment) bool {
	if slices.ContainsFunc(tokens, func(t food.Token) bool { return language.IsNumber(t.Text) }) {
		return false
	}
	return len(all) < 2 || all[1].joiner != food.RolePurpose || all[0].last().Role != food.RoleFood
}

// heads reports whether an unrecognised line without a colon is the title of
// the next. "Dressing" can also be an ingredient, so the next must have an amount.
func (rd reader) heads(scanned *language.Text, next string) bool {
	text := scanned.Source
	if len(text) > longestLine || hasNumber(text) || !hasNumber(next) {
		return false
	}
	if _, isFramed := Unframed(text); isFramed {
		return true
	}
	title, _, _ := strings.Cut(text, "(")
	tokens := rd.AppendTokens(nil, scanned)
	if i := slices.IndexFunc(tokens, func(t food.Token) bool { return scanned.Tokens[t.Source].From >= len(title) }); i >= 0 {
		tokens = tokens[:i]
	}
	if len(tokens) == 0 {
		return false
	}
	last := tokens[len(tokens)-1]
	namesPart := last.Is(language.Ingredients) || rd.HeadFirst && tokens[0].Is(language.Ingredients|language.LineLabel) // "Recheio de frango"
	if namesPart || title == text && rd.isOneLabel(scanned) {
		return true
	}
	shouted := title == strings.ToUpper(title) && next != strings.ToUpper(next)
	return shouted && !(segment{pieces: rd.Pieces(tokens)}).holds(food.RoleUnknown)
}

// isOneLabel finds "Dressing" and "Toque final": one listed phrase, which names a part of a recipe.
func (rd reader) isOneLabel(scanned *language.Text) bool {
	pieces := rd.Pieces(rd.NameTokens(nil, scanned))
	return len(pieces) == 1 && pieces[0].Role == food.RoleLabel
}

// mostLabelWords is the most words before the colon of "Test-kitchen tip:".
const mostLabelWords = 5

// labelCues returns the cues of the few words before a colon, and where the rest begins.
func (rd reader) labelCues(tokens []food.Token) (_ food.Hint, rest int) {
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
