package food

import (
	"slices"
	"sync"

	"larder/internal/kitchen/language"
)

// Reader knows one language's words for foods, and the words around them. It is safe for concurrent use.
type Reader struct {
	lexicon
	foods []*Food
	// names holds the names that are offered for each food, by Food.Index.
	names     [][]string
	spellings func() []spelling
	// several holds the plural of a food's first name, where it is listed.
	several map[*Food]string
}

func newReader(l *language.Language) *Reader {
	rd := &Reader{lexicon: newLexicon(l), several: map[*Food]string{}}
	rd.spellings = sync.OnceValue(rd.allSpellings)
	return rd
}

// English returns the reader of the language that the foods are listed in.
func English() *Reader { return embedded().Reader }

// readers makes each reader when it is first used. A test holds their files valid.
var readers = sync.OnceValue(func() map[string]func() *Reader {
	all := map[string]func() *Reader{}
	for _, code := range language.Codes() {
		all[code] = sync.OnceValue(func() *Reader { return must(Load(language.Files(), code)) })
	}
	return all
})

// ReaderFor returns the reader of one of language.Codes, or nil for any other code.
func ReaderFor(code string) *Reader {
	if load := readers()[code]; load != nil {
		return load()
	}
	return nil
}

// IsEnglish reports whether the language is the one that every cook and page may fall back on.
func (rd *Reader) IsEnglish() bool { return rd.Code == ListsLanguage }

// Name returns a food's name in the reader's language, or else in English.
func (rd *Reader) Name(f *Food) string {
	if names := rd.names[f.Index]; len(names) > 0 {
		return names[0]
	}
	return f.Name
}

// NameOfSeveral returns the plural of Name, or "" if the language lists none for the food.
func (rd *Reader) NameOfSeveral(f *Food) string { return rd.several[f] }

// Names returns all the names that are offered for a food in the reader's language. There may be none.
func (rd *Reader) Names(f *Food) []string { return rd.names[f.Index] }

// Named returns the food with exactly that name, whatever its case, number or accents, or nil.
func (rd *Reader) Named(name string) *Food { return rd.NamedBy(rd.Scan(name)) }

// NamedBy is Named for a name that has been scanned.
func (rd *Reader) NamedBy(name *language.Text) *Food {
	var buf [8]Token
	tokens := rd.NameTokens(buf[:0], name)
	if len(tokens) == 0 {
		return nil
	}
	return rd.FoodOf(rd.Phrase(tokens), tokens[len(tokens)-1])
}

// AddsNothingAfter reports whether the word adds nothing after the food's name: the steak of "tuna steak".
func (l *lexicon) AddsNothingAfter(f *Food, word language.WordID) bool {
	for ; f != nil; f = f.Parent {
		if slices.Contains(l.followers[f], word) {
			return true
		}
	}
	return false
}

// Words returns the words of an English text in lower case, singular and our
// own spelling, without accents or punctuation.
func Words(text string) []string { return English().Words(text) }

// ParseLanguage returns the reader of a language as a person types it, such as "de" or "pt-BR".
// The error lists the languages that there are.
func ParseLanguage(tag string) (*Reader, error) {
	code, err := language.Parse(tag)
	return ReaderFor(code), err
}

// PerLanguage returns a function that builds something for a reader on first use, and then keeps it.
func PerLanguage[T any](build func(*Reader) T) func(*Reader) T {
	var built sync.Map
	return func(rd *Reader) T {
		get, found := built.Load(rd)
		if !found {
			get, _ = built.LoadOrStore(rd, sync.OnceValue(func() T { return build(rd) }))
		}
		return get.(func() T)()
	}
}
