package food

import (
	"cmp"
	"fmt"
	"slices"

	"larder/internal/kitchen/language"
)

// Role is what a word or phrase does in a line.
type Role uint8

// The roles.
const (
	RoleUnknown Role = iota
	RoleLabel        // names a part of a recipe but no food: "sauce"
	RoleFood
	RoleEquipment
	RoleNumber
	RoleFiller  // changes nothing: "chopped"
	RoleMeasure // a filler that the words before it describe: "1 large pinch"
	RoleLeading // changes nothing before a food, but makes a compound after one: "juice"
	RolePart    // changes nothing beside a food, but is an unknown food alone: "fillet"
	RolePlain   // as an alternative, the ordinary form: "vegan or regular"

	// These join the segments of a line.
	RoleComma
	RoleColon
	RoleOpen
	RoleClose
	RoleOr
	RoleAnd
	RoleWith    // brings a second food along
	RoleRemark  // starts a comment whose foods may end up in the dish
	RoleSwap    // starts a comment that offers a replacement
	RolePurpose // starts a comment whose foods do not end up in it
)

// Joins reports whether the role stands between two segments of a line.
func (r Role) Joins() bool { return r >= RoleComma }

// Unknown reports whether the word may name a food that we do not know.
func (r Role) Unknown() bool { return r <= RoleLabel }

// Sense is the meaning of a word or phrase.
type Sense struct {
	Role Role
	Food *Food
	// Adds and Lifts change a food's content: "breaded", "gluten-free".
	Adds, Lifts Content
	Hints       Hint
}

// lexicon says what a language's words and phrases mean for the foods of a line.
// A phrase is built from its head outwards, so its tokens are always held head last.
type lexicon struct {
	*language.Language
	Senses []Sense
	// Marks holds what each punctuation mark stands for.
	Marks     [128]language.WordID
	anyNumber language.WordID
	// followers holds the words that add nothing after a food or its kinds.
	followers map[*Food][]language.WordID
	// inPlural holds the names that mean another food in the plural: "peppers".
	inPlural map[language.WordID]*Food
	// amongSpices holds the foods whose name means another in a list of seasonings: the German "Paprika".
	amongSpices map[*Food]*Food
	// These serve while the lexicon is loaded.
	scratch       *language.Text
	scratchTokens []Token
}

func newLexicon(words *language.Language) lexicon {
	l := lexicon{Language: words, Senses: make([]Sense, 0, language.ExpectedIDs), followers: map[*Food][]language.WordID{}, inPlural: map[language.WordID]*Food{}, amongSpices: map[*Food]*Food{}, scratch: words.Scan("")}
	l.anyNumber = l.intern("0")
	for _, m := range []struct {
		marks string
		role  Role
	}{{",;|!?.-", RoleComma}, {":", RoleColon}, {"(", RoleOpen}, {")", RoleClose}} {
		id := l.intern(m.marks[:1])
		l.Senses[id].Role = m.role
		for _, mark := range m.marks {
			l.Marks[mark] = id
		}
	}
	l.Marks['&'], l.Marks['/'], l.Marks['+'] = l.First(language.And), l.First(language.Or), l.First(language.Plus)
	return l
}

// grow makes room for the words and phrases that the language has gained.
func (l *lexicon) grow() { l.Senses = append(l.Senses, make([]Sense, l.Len()-len(l.Senses))...) }

func (l *lexicon) intern(word string) language.WordID {
	id := l.Intern(word)
	l.grow()
	if language.IsNumber(word) {
		l.Senses[id].Role = RoleNumber
	}
	return id
}

// internAll returns the tokens of a name, head last, and adds the words that are new. The next call overwrites them.
func (l *lexicon) internAll(name string) []Token {
	l.scratch.ScanName(name)
	l.scratchTokens = l.NameTokens(l.scratchTokens[:0], l.scratch)
	for i, t := range l.scratchTokens {
		if t.ID == language.Unknown || t.ID == l.anyNumber {
			l.scratchTokens[i].ID = l.intern(t.Text)
		}
	}
	return l.scratchTokens
}

// internPhrase returns the id of a phrase, and adds it if it is new.
func (l *lexicon) internPhrase(phrase string) language.WordID {
	at := language.Unknown
	for _, t := range slices.Backward(l.internAll(phrase)) {
		if at == language.Unknown {
			at = t.ID
		} else {
			at = l.Join(at, t.ID)
		}
	}
	l.grow()
	return at
}

// define gives a phrase its meaning. A phrase has only one.
func (l *lexicon) define(phrase string, meaning Sense) error {
	at := l.internPhrase(phrase)
	if at == language.Unknown {
		return fmt.Errorf("%q has no words", phrase)
	}
	old := &l.Senses[at]
	switch {
	case old.Role == RoleUnknown || *old == meaning:
		*old = meaning
		return nil
	case old.Food != nil:
		return fmt.Errorf("%q is already a name of %s", phrase, old.Food.Name)
	}
	return fmt.Errorf("%q is already in the word lists", phrase)
}

// Extend returns the phrase that is words followed by the phrase at, if there is one.
func (l *lexicon) Extend(at language.WordID, words []Token) language.WordID {
	for _, t := range slices.Backward(words) {
		at = l.Longer(at, t.ID)
		if at == language.Unknown {
			break
		}
	}
	return at
}

// Phrase returns the phrase that is exactly these words, if there is one.
func (l *lexicon) Phrase(words []Token) language.WordID {
	if len(words) == 0 {
		return language.Unknown
	}
	last := len(words) - 1
	return l.Extend(words[last].ID, words[:last])
}

// FoodOf returns the food that a phrase names when it ends in last.
func (l *lexicon) FoodOf(at language.WordID, last Token) *Food {
	if last.Plural && l.inPlural[at] != nil {
		return l.inPlural[at]
	}
	return l.Senses[at].Food
}

// AmongSpices returns what a food's name means in a list of seasonings.
func (l *lexicon) AmongSpices(f *Food) *Food { return cmp.Or(l.amongSpices[f], f) }

// Piece is a run of a line's tokens with one meaning.
type Piece struct {
	Role     Role
	At       language.WordID
	From, To int
}

// Pieces returns the longest phrases that cover the tokens.
func (l *lexicon) Pieces(tokens []Token) []Piece {
	return l.AppendPieces(make([]Piece, 0, len(tokens)), tokens)
}

// AppendPieces is pieces, into an empty slice whose room it uses.
func (l *lexicon) AppendPieces(out []Piece, tokens []Token) []Piece {
	out = slices.Grow(out, len(tokens))[:len(tokens)]
	first := len(out)
	for end := len(tokens); end > 0; {
		at := tokens[end-1].ID
		p := Piece{Role: l.Senses[at].Role, At: at, From: end - 1, To: end}
		for from := end - 2; from >= 0; from-- {
			at = l.Longer(at, tokens[from].ID)
			if at == language.Unknown {
				break
			}
			if r := l.Senses[at].Role; r != RoleUnknown {
				p.Role, p.At, p.From = r, at, from
			}
		}
		if p.Role == RoleUnknown && l.IsAdverb(tokens[p.From].Text) {
			p.Role = RoleFiller
		}
		first--
		out[first], end = p, p.From
	}
	return append(out[:0], out[first:]...)
}
