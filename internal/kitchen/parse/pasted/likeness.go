package pasted

import (
	"regexp"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// likeness is what a row's own words say of its part.
type likeness struct {
	// points is above 0 for a row that reads as an ingredient, and below for a sentence.
	points int
	// counted says that it has an amount, and measured that the amount has a unit.
	counted, measured bool
	namesFood         bool
	// commands says that it has a cook's verb where a step has one.
	commands bool
	// isLabel says that it may head the rows below it: "For the sauce:".
	isLabel bool
}

var (
	aside       = regexp.MustCompile(`\([^()]*\)`)
	nextPhrase  = regexp.MustCompile(`\pL{3}[.!?] \p{Lu}\p{Ll}`)
	temperature = regexp.MustCompile(`\d{3} ?(?:[°º℉℃*]|[CF]\b)`)
)

// longestIngredient is the most bytes that are looked at for an ingredient.
const longestIngredient = 400

// mostLabelWords is the most words of a section's name.
const mostLabelWords = 8

// weighRows gives each row its likeness.
func (t *reading) weighRows() {
	for i, r := range t.rows {
		t.rows[i].likeness = t.likenessOf(r)
	}
	// A few words between a gap and a step head that step, even if they name a food: "Pie crust".
	for i := 2; i+1 < len(t.rows); i++ {
		r, below := &t.rows[i], t.rows[i+1]
		if r.afterGap && !r.counted && len(r.words) <= mostLabelWords && !below.afterGap && below.points < -3 {
			r.points = min(r.points, 0)
		}
	}
}

func (t *reading) likenessOf(r row) (l likeness) {
	const prose = -8
	if len(r.text) > longestIngredient {
		return likeness{points: prose, commands: t.commands(r.words)}
	}
	// An ingredient may have any amount of advice in its brackets.
	main := aside.ReplaceAllString(aside.ReplaceAllString(r.text, ""), "")
	words := wordsOf(main)
	ingredient, line := parse.ReadLine(t.reader, r.text)
	tokens := t.reader.Scan(main)
	timed := slices.ContainsFunc(tokens.Tokens, func(token language.Token) bool { return token.Seconds > 0 && token.To-token.From > 1 })
	opensWithAmount := language.IsNumber(r.text)
	l.counted, l.measured = opensWithAmount || ingredient.Quantity > 0, ingredient.Unit != ""
	l.namesFood = line.Known
	isPlainFood := line.Known && line.Certain() && !line.Guessed && len(line.Asides) == 0 && !endsSentence(main)
	// "Roast beef" is a food, but "Roast the beef" is a step.
	l.commands = t.commands(words) && (!isPlainFood || tokens.At(1).Is(language.Determiner))
	l.isLabel = len(words) <= mostLabelWords && !opensWithAmount && (strings.HasSuffix(r.text, ":") || r.emphasised || line.Title || parse.IsLabel(r.text))
	if l.isLabel {
		return l
	}
	for _, sign := range []struct {
		holds  bool
		points int
	}{
		{opensWithAmount, 3},
		{l.counted && l.measured, 2},
		{l.namesFood, 1},
		{isPlainFood && !l.commands, 2},
		{len(words) <= 6, 1},
		{len(words) > 14, -2},
		{len(words) > 24, -3},
		{l.commands, -5},
		{endsSentence(main) && len(words) > 3, -3},
		{nextPhrase.MatchString(main) && !l.measured, -2},
		{timed && hasNumber(main) || temperature.MatchString(main), -2},
	} {
		if sign.holds {
			l.points += sign.points
		}
	}
	return l
}

// commands reports whether words open as a step does or, as in German, end in its verb.
func (t *reading) commands(words []string) bool {
	own := known().own[t.reader.Code]
	if found, _ := own.opening(words, verb|opening); found != 0 {
		return true
	}
	last := len(words) - 1
	// Only an infinitive comes last, and English has no ending to tell one from a noun.
	return t.reader.JoinsCompounds && last > 0 && own[words[last]]&verb != 0 && strings.HasSuffix(words[last], "n") && own[words[last-1]]&purpose == 0
}
