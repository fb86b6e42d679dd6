package food

import (
	"fmt"
	"slices"
	"strings"
)

// wordID indexes lexicon.terms. It names a word, or a phrase of several.
type wordID int32

const unknownWord wordID = 0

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
	word string // set for single words
	role role
	food *Food
	// adds and lifts change a food's content: "breaded", "gluten-free".
	adds, lifts content
}

// lexicon is a trie of phrases, read from the last word to the first because an
// English compound ends in its head.
type lexicon struct {
	ids       map[string]wordID
	terms     []term
	longer    map[[2]wordID]wordID // {phrase, the word before it}
	anyNumber wordID
}

func newLexicon() lexicon {
	const expected = 6000
	l := lexicon{
		ids:    make(map[string]wordID, expected/2),
		terms:  make([]term, 1, expected),
		longer: make(map[[2]wordID]wordID, expected/2),
	}
	l.anyNumber = l.intern("0")
	for word, r := range map[string]role{
		",": roleComma, ":": roleColon, "(": roleOpen, ")": roleClose, "or": roleOr, "and": roleAnd, "plus": roleRemark,
	} {
		l.terms[l.intern(word)].role = r
	}
	return l
}

func (l *lexicon) intern(word string) wordID {
	id := l.ids[word]
	if id == unknownWord {
		id = wordID(len(l.terms))
		l.ids[word] = id
		l.terms = append(l.terms, term{word: word})
		if isNumber(word) {
			l.terms[id].role = roleNumber
		}
	}
	return id
}

// define gives a phrase its meaning. A phrase has only one.
func (l *lexicon) define(phrase string, meaning term) error {
	var buf [8]token
	at := unknownWord
	for _, t := range slices.Backward(l.tokens(buf[:0], phrase)) {
		word := l.intern(t.text)
		if at == unknownWord {
			at = word
			continue
		}
		key := [2]wordID{at, word}
		if at = l.longer[key]; at == unknownWord {
			at = wordID(len(l.terms))
			l.longer[key] = at
			l.terms = append(l.terms, term{})
		}
	}
	if at == unknownWord {
		return fmt.Errorf("%q has no words", phrase)
	}
	old := &l.terms[at]
	meaning.word = old.word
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
		if at = l.longer[[2]wordID{at, t.id}]; at == unknownWord {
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
	t := &l.terms[at]
	if t.food != nil && t.food.inPlural != nil && last.plural && t.word == t.food.Name {
		return t.food.inPlural
	}
	return t.food
}

// piece is a run of a line's tokens with one meaning.
type piece struct {
	role     role
	at       wordID
	from, to int
}

// pieces returns the longest phrases that cover the tokens.
func (l *lexicon) pieces(tokens []token) []piece {
	out := make([]piece, 0, len(tokens))
	for end := len(tokens); end > 0; {
		at := tokens[end-1].id
		p := piece{role: l.terms[at].role, at: at, from: end - 1, to: end}
		for from := end - 2; from >= 0 && at != unknownWord; from-- {
			at = l.longer[[2]wordID{at, tokens[from].id}]
			if r := l.terms[at].role; r != roleUnknown {
				p.role, p.at, p.from = r, at, from
			}
		}
		if p.role == roleUnknown && isAdverb(tokens[p.from].text) {
			p.role = roleFiller
		}
		out, end = append(out, p), p.from
	}
	slices.Reverse(out)
	return out
}

// isParticiple finds "wilted", but not "seaweed".
func isParticiple(word string) bool {
	return len(word) > 4 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
}

// isAdverb leaves out the endings of "jelly", "belly" and "chantilly".
func isAdverb(word string) bool {
	return len(word) > 5 && strings.HasSuffix(word, "ly") && (!strings.HasSuffix(word, "lly") || strings.HasSuffix(word, "ally"))
}
