package language

import (
	"strings"
	"unicode/utf8"
)

const (
	recentBits = 11
	// longestRecent is how many letters of five bits fit a word's key.
	longestRecent = 12
)

// recentWords remembers how words in plain letters were read. Recipes repeat few
// words, and finding one here takes a third of the time that the lexicon takes.
type recentWords [1 << recentBits]struct {
	letters  uint64
	language *Language
	key      string
	form
}

// ForManyScans returns a Text that learns the words that it meets. Give it only languages that have finished loading.
func ForManyScans() *Text { return &Text{recent: new(recentWords)} }

// scanWord is the language's scanWord. A nil table remembers nothing.
func (r *recentWords) scanWord(l *Language, source string, t *Token) {
	letters, end := plainWord(source, t.From)
	if r == nil || letters == 0 {
		l.scanWord(source, t)
		return
	}
	const goldenRatio = 0x9e3779b97f4a7c15
	word := &r[letters*goldenRatio>>(64-recentBits)]
	if word.letters != letters || word.language != l {
		l.scanWord(source, t)
		word.letters, word.language, word.key, word.form = letters, l, t.Key, form{t.Meaning, t.ID, t.Plural, t.Respelt}
		if t.ID == Unknown {
			word.key = strings.Clone(t.Key) // or the table would keep the whole source alive
		}
		return
	}
	t.Kind, t.To, t.Key, t.Meaning, t.ID, t.Plural, t.Respelt = Word, end, word.key, word.meaning, word.id, word.plural, word.respelt
}

// plainWord packs the word at source[from] into a number, without its case. That is 0 for a word that is
// long or has more than ASCII letters, and for one letter alone, whose case may matter: "T" and "t".
func plainWord(source string, from int) (letters uint64, end int) {
	for end = from; end < len(source) && isPlainLetter(source[end]); end++ {
		letters = letters<<5 | uint64(source[end]%32)
	}
	goesOn := end < len(source) && (source[end] >= utf8.RuneSelf || source[end] == '\'')
	if goesOn || end-from < 2 || end-from > longestRecent {
		return 0, end
	}
	return letters, end
}
