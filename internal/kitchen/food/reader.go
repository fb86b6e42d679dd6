package food

import (
	"fmt"
	"slices"
	"sync"

	"larder/internal/kitchen/language"
)

// Reader reads lines, pantry entries and recipes in one language. It is safe for concurrent use.
type Reader struct {
	lexicon
	foods []*Food
	// names holds the names that are offered for each food, by Food.Index.
	names     [][]string
	spellings func() []spelling
	// several holds the plural of a food's first name, where it is listed.
	several map[*Food]string
	// productPhrases waits for first use, because its words are spelt as the finished lexicon spells them.
	productPhrases func() productPhrases
}

func newReader(l *language.Language) *Reader {
	rd := &Reader{lexicon: newLexicon(l), several: map[*Food]string{}}
	rd.spellings = sync.OnceValue(rd.allSpellings)
	rd.productPhrases = sync.OnceValue(func() productPhrases {
		phrases, _ := rd.loadProductPhrases() // a test holds the lists valid
		return phrases
	})
	return rd
}

// English returns the reader of the language that the foods are listed in.
func English() *Reader { return embedded().Reader }

// readers makes each reader when it is first used. A test holds their files valid.
var readers = sync.OnceValue(func() map[string]func() *Reader {
	all := map[string]func() *Reader{}
	for _, code := range language.Codes() {
		all[code] = sync.OnceValue(func() *Reader {
			rd, err := embedded().readerFor(language.Files(), code)
			if err != nil {
				panic(fmt.Errorf("the language %s: %w", code, err))
			}
			return rd
		})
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

func (rd *Reader) isEnglish() bool { return rd.Code == listsLanguage }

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
func (rd *Reader) Named(name string) *Food {
	var buf [8]token
	tokens := rd.nameTokens(buf[:0], rd.Scan(name))
	if len(tokens) == 0 {
		return nil
	}
	return rd.foodOf(rd.phrase(tokens), tokens[len(tokens)-1])
}

// takesAfter reports whether the word adds nothing after the food's name: the steak of "tuna steak".
func (l *lexicon) takesAfter(f *Food, word wordID) bool {
	for ; f != nil; f = f.Parent {
		if slices.Contains(l.followers[f], word) {
			return true
		}
	}
	return false
}
