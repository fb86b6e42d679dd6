package language

import (
	"cmp"
	"iter"
	"unicode"
	"unicode/utf8"
)

// WordID names a word, with all its spellings and inflections, or a phrase of several words.
type WordID int32

// Unknown is the id of every word that the lexicon lacks.
const Unknown WordID = 0

// Meaning is what the grammar lists say of a word.
type Meaning struct {
	Class   Class
	Worth   float64 // of a number word
	Seconds float64 // of a unit of time
	Unit    Unit

	longUnits []longUnit
	inPlural  *Meaning
}

// Is reports whether the word has any of the classes.
func (m *Meaning) Is(c Class) bool { return m.Class&c != 0 }

// StartsLongUnit reports whether a unit of several words may start with this one.
func (m *Meaning) StartsLongUnit() bool { return len(m.longUnits) > 0 }

// add takes over what another meaning says, where m says nothing.
func (m *Meaning) add(other *Meaning) {
	m.Class |= other.Class
	m.longUnits = append(m.longUnits, other.longUnits...)
	m.Worth = cmp.Or(m.Worth, other.Worth)
	m.Seconds = cmp.Or(m.Seconds, other.Seconds)
	if m.Unit.Kind == NoUnit {
		m.Unit = other.Unit
	}
}

// only returns the meaning less its worth as a number, and less any other classes.
func (m *Meaning) only(c Class) *Meaning {
	return &Meaning{Class: m.Class & c, Seconds: m.Seconds, Unit: m.Unit, longUnits: m.longUnits}
}

// meaningless is the meaning of a word that is in no grammar list.
var meaningless Meaning

// form is one way to write a word.
type form struct {
	meaning         *Meaning // never nil
	id              WordID
	plural, respelt bool
}

type entry struct {
	key string // empty for a phrase
	// next has a bit for each word by which a longer phrase goes on, which saves most looks into the trie.
	next uint64
}

func (id WordID) bit() uint64 { return 1 << (id & 63) }

// lexicon holds the words, and a trie of the phrases that are made of them.
type lexicon struct {
	forms   map[string]form
	entries []entry
	longer  map[[2]WordID]WordID
}

// ExpectedIDs is room for the words and phrases of the largest language.
const ExpectedIDs = 12 << 10

func newLexicon() lexicon {
	return lexicon{forms: make(map[string]form, ExpectedIDs/2), entries: make([]entry, 1, ExpectedIDs), longer: make(map[[2]WordID]WordID, ExpectedIDs/2)}
}

// Intern returns the id of a token's Key, and adds the word if it is new.
func (l *lexicon) Intern(key string) WordID {
	f, known := l.forms[key]
	if !known {
		f = form{meaning: &meaningless, id: WordID(len(l.entries))}
		l.forms[key], l.entries = f, append(l.entries, entry{key: key})
	}
	return f.id
}

// Join returns the id of a phrase with one more word, and adds it if it is new.
func (l *lexicon) Join(phrase, word WordID) WordID {
	id := l.Longer(phrase, word)
	if id == Unknown {
		id = WordID(len(l.entries))
		l.entries[phrase].next |= word.bit()
		l.longer[[2]WordID{phrase, word}], l.entries = id, append(l.entries, entry{})
	}
	return id
}

// Longer returns what Join gave for a phrase and a word, or Unknown.
func (l *lexicon) Longer(phrase, word WordID) WordID {
	if l.entries[phrase].next&word.bit() == 0 {
		return Unknown
	}
	return l.longer[[2]WordID{phrase, word}]
}

// Len returns one more than the highest id.
func (l *lexicon) Len() int { return len(l.entries) }

// ID returns the id of a token's Key, or Unknown.
func (l *lexicon) ID(key string) WordID { return l.forms[key].id }

// Key returns a word's own spelling. A phrase has none.
func (l *lexicon) Key(id WordID) string { return l.entries[id].key }

// Respellings yields each other spelling of a word, with the word's own.
func (l *lexicon) Respellings() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for written, f := range l.forms {
			if f.respelt && !yield(written, l.Key(f.id)) {
				return
			}
		}
	}
}

// IsNumber reports whether a text begins with a figure.
func IsNumber(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsNumber(r)
}
