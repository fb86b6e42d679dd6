package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// joinLast makes one token of the last two, where they are a food's name written
// apart or with another spelling: "Basmati Reis", "Hühner-Brühe", "Soja|sauce".
func (l *lexicon) joinLast(out []Token, text *language.Text) []Token {
	n := len(out)
	if n >= 2 && l.isBakedShape(text, out[n-2], out[n-1]) {
		out[n-1].ID, out[n-1].Unit = language.Unknown, language.NoUnit
	}
	if n < 2 || out[n-1].Mark || out[n-2].Mark || out[n-2].Unit != language.NoUnit && text.At(out[n-2].Source-1).Kind == language.Number {
		return out
	}
	first, second := text.At(out[n-2].Source), text.At(out[n-1].Source)
	if first.Kind != language.Word || second.Kind != language.Word || first.Is(language.Describing) && !second.Glued {
		return out
	}
	joined := l.Compound(out[n-2].Text, out[n-1].Text)
	if joined == out[n-2].ID || !l.isFood(joined) {
		return out
	}
	out[n-2].ID, out[n-2].Text, out[n-2].class, out[n-2].Unit, out[n-2].Plural = joined, l.Key(joined), 0, language.NoUnit, second.Plural
	return l.joinLast(out[:n-1], text)
}

// shapeUnits are the units whose words, at the end of a compound, may name something baked or set.
var shapeUnits = []string{"stalk", "stick", "ball", "bar", "package", "knob"}

// isBakedShape tells a "Käsestange" or a "krentenbol" from a "Lauchstange", which is only leek.
func (l *lexicon) isBakedShape(text *language.Text, first, last Token) bool {
	shape := text.At(last.Source)
	if !shape.Glued || !slices.Contains(shapeUnits, shape.Unit.Name) || !l.isFood(first.ID) {
		return false
	}
	for f := l.Senses[first.ID].Food; f != nil; f = f.Parent {
		if slices.Contains([]string{"vegetable", "herb", "spice", "mozzarella", "lemongrass", "vanilla", "rhubarb", "chocolate"}, f.ID) {
			return false
		}
	}
	return true
}

// isFood allows for a word that is met while the lexicon is loaded, and has no term yet.
func (l *lexicon) isFood(id language.WordID) bool {
	return int(id) < len(l.Senses) && l.Senses[id].Role == RoleFood
}

// shortestLastPart is that of "Raps- oder Olivenöl".
const shortestLastPart = 2

// completedAt returns the food that a word with a hanging hyphen names together
// with the end of the next compound: the "Gemüse-" of "Gemüse- oder Hühnerbrühe".
func (l *lexicon) completedAt(text *language.Text, i int) language.WordID {
	if hyphen := text.At(i + 1); hyphen.Mark != '-' || !hyphen.Glued || !text.At(i+2).Is(language.Or|language.And) {
		return language.Unknown
	}
	end := text.Skip(i+3, '.')
	for text.At(end+1).Kind == language.Word && text.At(end+1).Glued {
		end++
	}
	other := text.At(end).Key
	for from := 0; from+shortestLastPart <= len(other); from++ {
		// As written, for the doubled letter of "kippen-".
		for _, first := range []string{text.At(i).Key, language.Fold(text.Source[text.At(i).From:text.At(i).To])} {
			if id := l.Compound(first, other[from:]); id != text.At(i).ID && l.isFood(id) {
				return id
			}
		}
	}
	return language.Unknown
}
