package food

import (
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// Term is a food's name, or another word, of a title.
type Term struct {
	Key  string
	Food *Food
	// Label marks a form of dish, Edible a food or a form, and Aside what follows a word such as "with".
	Label, Edible, Aside bool
}

// Terms returns the terms of a name or title, less its joining words. The one that says what it is comes first.
func (rd *Reader) Terms(title string) (terms []Term) {
	tokens := rd.nameTokens(nil, rd.Scan(title))
	pieces := rd.pieces(tokens)
	if rd.HeadFirst {
		slices.Reverse(pieces)
	}
	main, aside := 0, false
	for _, p := range pieces {
		last := tokens[p.to-1]
		if aside = aside || p.role >= roleWith && len(terms) > 0; p.role.joins() && p.to-p.from == 1 || last.is(language.Determiner|language.Article) {
			continue
		}
		t := Term{Food: rd.terms[p.at].food, Label: p.role == roleLabel, Aside: aside}
		for _, word := range tokens[p.from:p.to] {
			t.Key += word.text
		}
		if p.at == unknownWord {
			t.Key = strings.TrimSuffix(t.Key, rd.PluralEnding(t.Key))
		}
		t.Edible = p.role == roleFood || p.role == roleLabel || p.role == roleLeading
		if terms = append(terms, t); !aside {
			main = len(terms)
		}
	}
	if !rd.HeadFirst {
		slices.Reverse(terms[:main])
	}
	return terms
}

// TakesAfter reports whether the word adds nothing after the food's name: the steak of "tuna steak".
func (rd *Reader) TakesAfter(f *Food, word string) bool { return rd.takesAfter(f, rd.ID(word)) }
