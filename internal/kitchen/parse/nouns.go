package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Agreeing returns the words whose form follows an amount's number: the nouns that it counts, and their adjectives.
func (p *Passage) Agreeing(rd *food.Reader, a *Amount) (nouns, adjectives []int) {
	if a.HasUnit() {
		words, _ := p.phraseAt(a.NumberEnd)
		if p.At(a.UnitEnd).Is(language.Or) && p.At(a.UnitEnd+1).Unit.Kind == language.Packaged { // "1 can or bottle"
			nouns = []int{a.UnitEnd + 1}
		}
		return nouns, p.adjectives(words[:max(0, slices.Index(words, a.UnitFrom))])
	}
	for from := a.NumberEnd; ; {
		words, end := p.phraseAt(from)
		next, _ := p.phraseAt(end + 1)
		alternative := p.At(end).Is(language.Or) && len(next) > 0 && p.At(end+1).Kind == language.Word && !p.At(end+1).Is(language.Article|language.Numeral|language.Roughly)
		// In "1 chicken or vegetable stock cube", the last noun serves both.
		naming := p.naming(rd, words)
		parallel := rd.HeadFirst || len(p.naming(rd, next)) <= len(naming)
		last := p.Written(end-1, end)
		counted := rd.Noun(last, false) != last
		if head, inflects := p.head(words, naming); inflects && !p.describesLater(rd, head, end) && (!alternative || parallel || counted) {
			nouns, adjectives = append(nouns, head), append(adjectives, p.adjectives(words)...)
		}
		if !alternative || counted && !parallel {
			return nouns, adjectives
		}
		from = end + 1
	}
}

// describesLater finds a word that stands before its noun, though a phrase ends there: "1 Turkish or ½ California bay leaf".
func (p *Passage) describesLater(rd *food.Reader, head, end int) bool {
	goesOn := p.At(end).Is(language.Or|language.Adjective) && !p.At(end).Is(language.Qualifier) || p.At(end).Mark == ',' && p.Hyphen(head-1)
	return goesOn && rd.Senses[p.At(head).ID].Role != food.RoleFood && !slices.ContainsFunc(p.foodPlaces(rd), func(f foodPlace) bool { return f.From <= head })
}

// phraseAt returns the words of the name that starts at token i, and the token that ends it.
func (p *Passage) phraseAt(i int) (words []int, end int) {
	for named := false; i < len(p.Tokens); i++ {
		token := p.At(i)
		_, afterSize := p.SizeAt(i)
		switch {
		case !named && (afterSize > i || token.Mark == '('):
			i = max(afterSize, p.SkipBrackets(i)) - 1
		case p.Hyphen(i), token.Mark == '*' && token.Glued && p.At(i+1).Capital: // a brand's ®
		case !named && len(words) == 0 && (token.Is(language.Times) || token.Mark == '-'):
		case !named && len(words) > 0 && (token.Mark == ',' || token.Mark == '/' || token.Is(language.Or|language.UpTo|language.And)): // "ripe, red or yellow"
		case token.Kind != language.Word:
			return words, i
		case token.Is(language.Or|language.And|language.Of|language.Comment|language.Qualifier) && !p.Hyphen(i-1) && !p.Hyphen(i+1):
			return words, i
		default:
			words, named = append(words, i), named || !p.describes(i) && !p.Hyphen(i+1)
		}
	}
	return words, i
}

func (p *Passage) describes(i int) bool {
	return p.At(i).Is(language.Describing) || p.IsParticiple(i) || p.Language.IsAdverb(p.At(i).Key)
}

// naming returns the words that do more than describe. The "white" of "egg white" does.
func (p *Passage) naming(rd *food.Reader, words []int) (naming []int) {
	for n, i := range words {
		if !p.describes(i) || n > 0 && !rd.HeadFirst && p.FoodNamed(rd, Span{words[n-1], i + 1}) != nil {
			naming = append(naming, i)
		}
	}
	return naming
}

// FoodNamed returns the food whose name is exactly a span's words, or nil.
func (p *Passage) FoodNamed(rd *food.Reader, s Span) *food.Food {
	return rd.NamedBy(p.Part(s.From, s.To))
}

// head returns a name's noun, if it can be inflected. An unknown word in an unknown line may be of any language.
func (p *Passage) head(words, naming []int) (_ int, inflects bool) {
	if len(naming) == 0 {
		return 0, false
	}
	head := naming[len(naming)-1]
	if p.Language.HeadFirst {
		head = naming[0]
	}
	foreign := p.At(head).ID == language.Unknown && p.food == nil
	return head, !foreign && p.SkipEnding(head+1) == head+1 && !p.DotJoins(head) && !p.isPowder(words)
}

func (p *Passage) adjectives(words []int) []int {
	return slices.DeleteFunc(slices.Clone(words), func(i int) bool { return !p.At(i).Is(language.Size | language.Adjective | language.Preparation) })
}

// DotJoins reports whether a dot joins a word to the next, as in the abbreviation "c.c".
func (p *Passage) DotJoins(i int) bool {
	dot, next := p.At(i+1), p.At(i+2)
	return dot.Mark == '.' && dot.Glued && next.Kind == language.Word && next.Glued
}

// isPowder finds "freshly ground pepper", which has no plural whatever number stands before it.
func (p *Passage) isPowder(words []int) bool {
	return p.food != nil && slices.ContainsFunc(words, func(i int) bool { return p.Says(i, language.Powdered) }) &&
		(p.food.Is(food.ByID("spice")) || p.food.Is(food.ByID("pepper")) || p.food.Is(food.ByID("salt")))
}

// BareFood returns the food if the line's name is nothing but that food's, or else nil.
func (l *Line) BareFood(rd *food.Reader) *food.Food {
	if len(l.name) != 1 {
		return nil
	}
	return l.FoodNamed(rd, l.name[0])
}
