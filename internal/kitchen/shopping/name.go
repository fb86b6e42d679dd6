package shopping

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// shopName is what a publisher calls a product. It is the zero value where the food's own name must do.
type shopName struct {
	reader *food.Reader
	line   *parse.Line
	tokens []int
	// key is the same for names that differ only in case, number or spelling.
	key string
	// variant is what sets the product apart from others of its food, and note a comment that says so.
	variant, note string
	// examples are the foods that the line gives for a word such as "herbs".
	examples []*food.Food
}

func publishersName(rd *food.Reader, line *parse.Line) shopName {
	if len(line.Needs) != 1 {
		return shopName{}
	}
	cut, note := line.Variant(rd)
	n := shopName{reader: rd, line: line, tokens: line.ShopName(rd), variant: strings.Join(cut, " "), note: line.AsWritten(note)}
	wanted := line.Needs[0].AnyOf[0]
	n.leaveOut(doneAtHome(wanted, line))
	n.noteCut(purchases().Of(wanted).soldCut)
	var keys []string
	for _, i := range n.tokens {
		if t := line.At(i); t.Kind != language.Mark && !line.Says(i, language.Fresh) {
			keys = append(keys, t.Key)
		}
	}
	n.key = strings.Join(keys, " ")
	isWide := wide()[wanted] != nil
	promises := wanted.RulesOut&^line.RulesOut != 0 // "gluten-free beer"
	if promises || isWide && n.saysMoreThan(wanted) {
		n.variant = cmp.Or(n.key, language.Fold(line.Name))
	}
	for _, f := range line.Also {
		isMember := isGroup(wanted) && f.Produce && !isGroup(f)
		isKind := isWide && n.variant == "" && f != wanted && f.Is(wanted)
		if isMember || isKind {
			n.examples = append(n.examples, f)
		}
	}
	for _, f := range n.examples {
		n.variant = strings.TrimSpace(n.variant + " " + f.ID)
	}
	return n
}

// leaveOut takes the words for these states out of the name, unless it offers a choice: "fresh or frozen".
func (n *shopName) leaveOut(states language.Cue) {
	if !slices.ContainsFunc(n.tokens, func(i int) bool { return n.line.At(i).Is(language.Or) }) {
		n.tokens = slices.DeleteFunc(n.tokens, func(i int) bool { return n.line.Says(i, states) })
	}
}

// noteCut sets "sliced almonds" apart from whole ones, and notes the word if the name lacks it.
func (n *shopName) noteCut(sold language.Cue) {
	for i, t := range n.line.Tokens {
		if t.Is(language.Or) || n.line.At(i+1).Is(language.Or) {
			return
		}
		if n.line.Says(i, sold) && t.Unit.Kind == language.NoUnit {
			n.variant = strings.TrimSpace(n.variant + " " + cutNames[n.line.Cues(i)&sold])
			if !n.says(sold) && n.note == "" {
				n.note = strings.ToLower(n.line.Written(i, i+1))
			}
			return
		}
	}
}

// saysMoreThan reports whether the name has a word that the food's own lacks: "Cascade hops", "sushi rice".
func (n shopName) saysMoreThan(f *food.Food) bool {
	own := n.reader.Words(n.reader.Name(f) + " " + f.Name)
	return slices.ContainsFunc(n.reader.Words(cmp.Or(n.key, n.line.Name)), func(word string) bool {
		return !slices.Contains(own, word) && !n.reader.NameSays(word, language.Dried|language.Raw|language.Cooked)
	})
}

// lead is the use that names a want. One without an amount does not show whether its name is of one or of several.
func (w *want) lead() use {
	return w.uses[max(0, slices.IndexFunc(w.uses, func(u use) bool { return u.Low > 0 }))]
}

// isGroup finds the words that no shop sells anything under: "herbs", "spices", "vegetables".
func isGroup(f *food.Food) bool { return f.Produce && f.Broad || f.ID == "herb" }

// says reports whether the name has a word with the cue.
func (n shopName) says(c language.Cue) bool {
	return slices.ContainsFunc(n.tokens, func(i int) bool { return n.line.Says(i, c) })
}

// write returns the name in lower case, but for the capitals of its language of its food and of a brand. A count's nouns agree with it.
func (n shopName) write(f *food.Food, count float64) string {
	var nouns, adjectives []int
	if a := n.line.Main; count > 0 && a != nil && (count == 1 || max(a.Low, a.High) <= 1 || (food.Form{Food: f}).GramsIn(a.Unit) > 0) {
		nouns, adjectives = n.line.Agreeing(n.reader, a)
		if (a.HasUnit() || a.From > n.tokens[0]) && !n.reader.HeadFirst { // "2 pieces eggplant", "Onions, 1"
			nouns = n.tokens[len(n.tokens)-1:]
		}
	}
	own := strings.Fields(n.reader.Name(f))
	// Unless Every Word Has One, a capital is a brand's.
	branded := !n.line.At(n.tokens[len(n.tokens)-1]).Capital
	asWritten := !branded && n.line.HasBrand(n.reader, n.tokens)
	isProper := func(i int) bool {
		return branded && i > 0 && slices.Contains(n.tokens, i) && n.line.At(i).Capital && !n.line.At(i).Is(language.Describing)
	}
	var name strings.Builder
	for k, i := range n.tokens {
		word := n.line.Written(i, i+1)
		if slices.Contains(nouns, i) && !n.line.At(i).Is(language.FruitPart) { // "1 pomegranate seeds"
			word = n.reader.Noun(word, count > 1)
		} else if slices.Contains(adjectives, i) {
			word = n.reader.Adjective(word, count > 1)
		}
		glued := k > 0 && n.tokens[k-1] == i-1 && n.line.At(i).Glued
		switch at := slices.IndexFunc(own, func(w string) bool { return strings.EqualFold(w, word) }); {
		case asWritten, isProper(i+1) && n.line.At(i).Capital: // "Cool Whip topping"
		case at >= 0 && !glued:
			word = own[at]
		case !isProper(i) && !n.reader.CapitalNouns:
			word = strings.ToLower(word)
		}
		if k > 0 && !glued {
			name.WriteByte(' ')
		}
		name.WriteString(word)
	}
	return name.String()
}

// sharedName returns the publishers' name for a want, if they agree on one, and it still fits the amounts.
// "1 cup cauliflower florets" is bought as a head, which is no head of florets.
func (l *List) sharedName(w *want, amounts []PurchaseAmount) (_ shopName, ok bool) {
	if len(w.uses) == 0 || len(w.parts) > 0 {
		return shopName{}, false
	}
	first := w.lead()
	differs := func(u use) bool { return u.name.key != first.name.key }
	agreed := first.name.key != "" && (w.variant != "" || !slices.ContainsFunc(w.uses, differs))
	if !agreed || first.name.reader != l.kitchen.Reader() {
		return shopName{}, false
	}
	for _, a := range amounts {
		bothMeasures := first.Unit.Measures() && first.name.reader.Unit(a.Unit).Measures()
		if !bothMeasures && a.Unit != first.Unit.Name && w.variant == "" {
			return shopName{}, false
		}
	}
	return first.name, true
}
