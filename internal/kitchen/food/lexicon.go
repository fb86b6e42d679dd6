package food

import (
	"fmt"
	"slices"

	"larder/internal/kitchen/language"
)

// wordID indexes lexicon.terms. It names a word, or a phrase of several.
type wordID = language.WordID

const unknownWord = language.Unknown

// role is what a word or phrase does in a line.
type role uint8

const (
	roleUnknown role = iota
	roleLabel        // names a part of a recipe but no food: "sauce"
	roleFood
	roleEquipment
	roleNumber
	roleFiller  // changes nothing: "chopped"
	roleMeasure // a filler that the words before it describe: "1 large pinch"
	roleLeading // changes nothing before a food, but makes a compound after one: "juice"
	rolePart    // changes nothing beside a food, but is an unknown food alone: "fillet"
	rolePlain   // as an alternative, the ordinary form: "vegan or regular"

	// These join the segments of a line.
	roleComma
	roleColon
	roleOpen
	roleClose
	roleOr
	roleAnd
	roleWith    // brings a second food along
	roleRemark  // starts a comment whose foods may end up in the dish
	roleSwap    // starts a comment that offers a replacement
	rolePurpose // starts a comment whose foods do not end up in it
)

func (r role) joins() bool   { return r >= roleComma }
func (r role) unknown() bool { return r <= roleLabel }

// term is the meaning of a word or phrase.
type term struct {
	role role
	food *Food
	// adds and lifts change a food's content: "breaded", "gluten-free".
	adds, lifts content
	cues        cue
}

// lexicon says what a language's words and phrases mean for the foods of a line.
// A phrase is built from its head outwards, so its tokens are always held head last.
type lexicon struct {
	*language.Language
	terms []term
	// marks holds what each punctuation mark stands for.
	marks     [128]wordID
	anyNumber wordID
	// followers holds the words that add nothing after a food or its kinds.
	followers map[*Food][]wordID
	// inPlural holds the names that mean another food in the plural: "peppers".
	inPlural map[wordID]*Food
	// scratch serves while the lexicon is loaded.
	scratch *language.Text
}

func newLexicon(words *language.Language) lexicon {
	l := lexicon{Language: words, followers: map[*Food][]wordID{}, inPlural: map[wordID]*Food{}, scratch: words.Scan("")}
	l.anyNumber = l.intern("0")
	for _, m := range []struct {
		marks string
		role  role
	}{{",;|!?.-", roleComma}, {":", roleColon}, {"(", roleOpen}, {")", roleClose}} {
		id := l.intern(m.marks[:1])
		l.terms[id].role = m.role
		for _, mark := range m.marks {
			l.marks[mark] = id
		}
	}
	l.marks['&'], l.marks['/'], l.marks['+'] = l.First(language.And), l.First(language.Or), l.First(language.Plus)
	return l
}

// grow makes room for the words and phrases that the language has gained.
func (l *lexicon) grow() { l.terms = append(l.terms, make([]term, l.Len()-len(l.terms))...) }

func (l *lexicon) intern(word string) wordID {
	id := l.Intern(word)
	if l.grow(); language.IsNumber(word) {
		l.terms[id].role = roleNumber
	}
	return id
}

// internAll returns the tokens of a name, head last, and adds the words that are new.
func (l *lexicon) internAll(name string) []token {
	l.scratch.ScanName(name)
	tokens := l.nameTokens(make([]token, 0, len(l.scratch.Tokens)), l.scratch)
	for i, t := range tokens {
		if t.id == unknownWord || t.id == l.anyNumber {
			tokens[i].id = l.intern(t.text)
		}
	}
	return tokens
}

// internPhrase returns the id of a phrase, and adds it if it is new.
func (l *lexicon) internPhrase(phrase string) wordID {
	at := unknownWord
	for _, t := range slices.Backward(l.internAll(phrase)) {
		if at == unknownWord {
			at = t.id
		} else {
			at = l.Join(at, t.id)
		}
	}
	l.grow()
	return at
}

// define gives a phrase its meaning. A phrase has only one.
func (l *lexicon) define(phrase string, meaning term) error {
	at := l.internPhrase(phrase)
	if at == unknownWord {
		return fmt.Errorf("%q has no words", phrase)
	}
	old := &l.terms[at]
	switch {
	case old.role == roleUnknown || *old == meaning:
		*old = meaning
		return nil
	case old.food != nil:
		return fmt.Errorf("%q is already a name of %s", phrase, old.food.Name)
	}
	return fmt.Errorf("%q is already in the word lists", phrase)
}

// extend returns the phrase that is words followed by the phrase at, if there is one.
func (l *lexicon) extend(at wordID, words []token) wordID {
	for _, t := range slices.Backward(words) {
		if at = l.Longer(at, t.id); at == unknownWord {
			break
		}
	}
	return at
}

// phrase returns the phrase that is exactly these words, if there is one.
func (l *lexicon) phrase(words []token) wordID {
	if len(words) == 0 {
		return unknownWord
	}
	last := len(words) - 1
	return l.extend(words[last].id, words[:last])
}

// foodOf returns the food that a phrase names when it ends in last.
func (l *lexicon) foodOf(at wordID, last token) *Food {
	if last.plural && l.inPlural[at] != nil {
		return l.inPlural[at]
	}
	return l.terms[at].food
}

// piece is a run of a line's tokens with one meaning.
type piece struct {
	role     role
	at       wordID
	from, to int
}

// pieces returns the longest phrases that cover the tokens.
func (l *lexicon) pieces(tokens []token) []piece {
	return l.appendPieces(make([]piece, 0, len(tokens)), tokens)
}

// appendPieces is pieces, into an empty slice whose room it uses.
func (l *lexicon) appendPieces(out []piece, tokens []token) []piece {
	for end := len(tokens); end > 0; {
		at := tokens[end-1].id
		p := piece{role: l.terms[at].role, at: at, from: end - 1, to: end}
		for from := end - 2; from >= 0 && at != unknownWord; from-- {
			at = l.Longer(at, tokens[from].id)
			if r := l.terms[at].role; r != roleUnknown {
				p.role, p.at, p.from = r, at, from
			}
		}
		if p.role == roleUnknown && l.IsAdverb(tokens[p.from].text) {
			p.role = roleFiller
		}
		out, end = append(out, p), p.from
	}
	slices.Reverse(out)
	return out
}
