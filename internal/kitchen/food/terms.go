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
	tokens := rd.NameTokens(nil, rd.Scan(title))
	pieces := rd.Pieces(tokens)
	if rd.HeadFirst {
		slices.Reverse(pieces)
	}
	main, aside := 0, false
	for _, p := range pieces {
		last := tokens[p.To-1]
		if aside = aside || p.Role >= RoleWith && len(terms) > 0; p.Role.Joins() && p.To-p.From == 1 || last.Is(language.Determiner|language.Article) {
			continue
		}
		t := Term{Food: rd.Senses[p.At].Food, Label: p.Role == RoleLabel, Aside: aside}
		for _, word := range tokens[p.From:p.To] {
			t.Key += word.Text
		}
		if p.At == language.Unknown {
			t.Key = strings.TrimSuffix(t.Key, rd.PluralEnding(t.Key))
		}
		t.Edible = p.Role == RoleFood || p.Role == RoleLabel || p.Role == RoleLeading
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
func (rd *Reader) TakesAfter(f *Food, word string) bool { return rd.AddsNothingAfter(f, rd.ID(word)) }
