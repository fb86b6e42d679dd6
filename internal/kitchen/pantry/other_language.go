package pantry

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// longestBorrowed is the most bytes of an entry that are tried in other languages.
const longestBorrowed = 60

// inOtherLanguage reads an entry that the cook's language lacks, since kitchens mix languages: "cebolla" among
// English entries. It comes back Known only if every language that knows it means the same food, or a kind of it.
func (rd reader) inOtherLanguage(text string) (agreed parse.Line) {
	if len(text) > longestBorrowed || rd.read(text).Known {
		return agreed
	}
	var exact, inflected []parse.Line
	isText := func(name string) bool { return language.Fold(name) == language.Fold(text) }
	for _, code := range language.Codes() {
		other := food.ReaderFor(code)
		scanned := other.Scan(text)
		if slices.ContainsFunc(scanned.Tokens, func(t language.Token) bool { return t.Kind == language.Word && t.ID == language.Unknown }) {
			continue
		}
		switch line := parse.FoodsOf(scanned, other); {
		case !line.Known || line.Guessed || len(line.Asides) > 0:
		case slices.ContainsFunc(other.Names(line.Needs[0].AnyOf[0]), isText):
			exact = append(exact, line)
		default:
			inflected = append(inflected, line)
		}
	}
	// "Limón" is Spanish as it stands, and German only by a rule for plurals.
	if exact == nil {
		exact = inflected
	}
	for _, line := range exact {
		if !agreed.Known || isKindOf(agreed, line) {
			agreed = line
		} else if !isKindOf(line, agreed) {
			return parse.Line{}
		}
	}
	return agreed
}

func isKindOf(kind, wider parse.Line) bool {
	return slices.EqualFunc(kind.Needs, wider.Needs, func(a, b parse.Need) bool { return a.AnyOf[0].Is(b.AnyOf[0]) })
}
