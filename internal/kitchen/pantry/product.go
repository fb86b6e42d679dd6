package pantry

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// productRole is what a phrase does in the name of a product.
type productRole uint8

const (
	padding     productRole = iota // a brand or pack word, which is dropped
	shorthand                      // a till's or a label's way to say something else
	notFood                        // the product is no food
	lackOpening                    // at the start, it says that the cook has none
)

// productPhrase is a phrase that means something in a pantry entry but not in a recipe.
type productPhrase struct {
	role  productRole
	means string // of a shorthand
}

// productPhrases waits for first use, because its words are spelt as the finished lexicon spells them.
var productPhrases = food.PerLanguage(func(words *food.Reader) *language.Phrasebook[productPhrase] {
	phrases, _ := reader{words}.loadProductPhrases() // a test holds the lists valid
	return phrases
})

func (rd reader) loadProductPhrases() (*language.Phrasebook[productPhrase], error) {
	phrases := &language.Phrasebook[productPhrase]{}
	var mistakes language.Mistakes
	add := func(names []string, role productRole, means string) {
		for _, name := range names {
			phrases.Add(strings.Join(rd.scanEntry(name).words, " "), productPhrase{role, means})
		}
	}
	for _, r := range rd.Rows("product names") {
		if len(r.Settings) != 1 || r.Settings[0].Key != "is" || rd.Named(r.Settings[0].Value) == nil {
			mistakes.Check(r, fmt.Errorf("write %q", "name on the label | is: name of a food"))
			continue
		}
		add(r.Names, shorthand, r.Settings[0].Value)
	}
	for _, r := range rd.Rows("receipt words") {
		add(r.Names[1:], shorthand, r.Names[0])
	}
	addAll := func(list string, role productRole) { add(language.NamesOf(rd.Rows(list)), role, "") }
	addAll("not food", notFood)
	addAll("none left", lackOpening)
	addAll("shop brands", padding)
	addAll("pack words", padding)
	return phrases, errors.Join(mistakes...)
}

// entryText is a pantry entry cut into words. Its tokens are in the order written.
type entryText struct {
	scanned *language.Text
	tokens  []food.Token
	words   []string // the tokens' texts
}

func (rd reader) scanEntry(text string) entryText {
	scanned := rd.Scan(text)
	e := entryText{scanned: scanned, tokens: rd.AppendTokens(make([]food.Token, 0, len(scanned.Tokens)), scanned)}
	e.words = make([]string, len(e.tokens))
	for i, t := range e.tokens {
		e.words[i] = t.Text
	}
	return e
}

// offset returns where token i starts in the text, or the text's length past the last token.
func (e entryText) offset(i int) int {
	if i >= len(e.tokens) {
		return len(e.scanned.Source)
	}
	return e.scanned.Tokens[e.tokens[i].Source].From
}

// between returns the text of the tokens from one index up to another.
func (e entryText) between(from, to int) string { return e.scanned.Source[e.offset(from):e.offset(to)] }

// product is an entry with its product phrases worked out.
type product struct {
	// name is the entry without brands and pack words, and with shorthand written out.
	name string
	// labelled is set when the entry has words that only a label or a till would use.
	labelled bool
	notFood  bool
}

func (rd reader) productOf(e entryText) product {
	var p product
	var name strings.Builder
	phrases, copied := productPhrases(rd.Reader), 0
	for i := 0; i < len(e.tokens); i++ {
		phrase, length := phrases.At(e.words[i:])
		if length == 0 || phrase.role == lackOpening || rd.inLongerName(e.tokens, i, i+length) {
			continue
		}
		p.labelled, p.notFood = true, p.notFood || phrase.role == notFood
		name.WriteString(e.between(copied, i) + " " + phrase.means + " ")
		copied = i + length
		i = copied - 1
	}
	p.name = name.String() + e.between(copied, len(e.tokens))
	return p
}

// mostNameWords bounds the search for a name around a phrase.
const mostNameWords = 5

// inLongerName reports whether the tokens are part of the name of a food, or of a
// describing phrase: the dog of "hot dog", the paper of "paper thin".
func (rd reader) inLongerName(tokens []food.Token, from, to int) bool {
	for start := max(to-mostNameWords, 0); start <= from; start++ {
		for end := to; end <= min(start+mostNameWords, len(tokens)); end++ {
			if end-start == to-from {
				continue
			}
			name := slices.Clone(tokens[start:end])
			if rd.HeadFirst {
				slices.Reverse(name)
			}
			if r := rd.Senses[rd.Phrase(name)].Role; r == food.RoleFood || r == food.RoleFiller {
				return true
			}
		}
	}
	return false
}

// afterLack returns what follows the "no" of "no onions", if the entry opens that way.
func (rd reader) afterLack(e entryText) (rest string, ok bool) {
	phrase, length := productPhrases(rd.Reader).At(e.words)
	if length == 0 || phrase.role != lackOpening || rd.inLongerName(e.tokens, 0, length) {
		return "", false
	}
	rest = e.between(length, len(e.tokens))
	// "No sugar ketchup" is a product.
	line := rd.read(rest)
	return rest, len(line.Also) == 0
}
