package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// foodPlace is where a food is named.
type foodPlace struct {
	Span
	food *food.Food
}

// foodPlaces returns the foods' names in the order written.
func (p *Passage) foodPlaces(rd *food.Reader) (places []foodPlace) {
	tokens := rd.NameTokens(nil, p.Text)
	for _, piece := range rd.Pieces(tokens) {
		if first, last := tokens[piece.From], tokens[piece.To-1]; piece.Role == food.RoleFood {
			places = append(places, foodPlace{Span{min(first.Source, last.Source), max(first.Source, last.Source) + 1}, rd.FoodOf(piece.At, last)})
		}
	}
	if rd.HeadFirst {
		slices.Reverse(places)
	}
	return places
}

// ShopName returns the tokens of the name that say what to buy, without what the cook does to it: "unsalted
// butter" of "cold unsalted butter". It is empty where the name would not read well on a shopping list.
func (l *Line) ShopName(rd *food.Reader) (kept []int) {
	const mostTokens = 9
	places := l.foodPlaces(rd)
	if len(l.name) != 1 || len(l.Needs) != 1 {
		return nil
	}
	// The name must say by itself what the food is. That of "onions, fried" does not.
	// With its tin, that of "1 can diced tomatoes" does.
	tells := func(f foodPlace) bool {
		return f.To <= l.name[0].To && (l.isPackaged() || slices.Contains(l.Needs[0].AnyOf, f.food))
	}
	if !slices.ContainsFunc(places, tells) {
		return nil
	}
	inPlace := func(i int) bool {
		return slices.ContainsFunc(places, func(f foodPlace) bool { return f.From <= i && i < f.To })
	}
	dropped := true
	for i := l.name[0].From; i < l.name[0].To; i++ {
		t := l.At(i)
		switch a := l.amountFrom(i); {
		case inPlace(i):
		case a != nil && a.Role == Size:
			i = a.End - 1
			continue
		case l.Hyphen(i) && !dropped, l.Hyphen(i-1) && !dropped:
		case l.isCooksWork(i), dropped && (t.Kind == language.Mark || t.Is(language.And|language.Or|language.Of)):
			dropped = true
			continue
		case t.Mark == '*' && t.Glued: // a brand's ®, or a footnote's star
			continue
		case t.Kind == language.Number && l.At(i+1).Mark != '%', t.Kind == language.Mark && !strings.ContainsRune(",/%&", rune(t.Mark)):
			return nil
		}
		kept, dropped = append(kept, i), false
	}
	for len(kept) > 0 && (l.At(kept[len(kept)-1]).Kind == language.Mark || l.At(kept[len(kept)-1]).Is(language.And|language.Or|language.Qualifier)) {
		kept = kept[:len(kept)-1]
	}
	if len(kept) > mostTokens {
		return nil
	}
	return kept
}

// isCooksWork finds "chopped", "warm" and "good-quality". What comes in a tin was chopped by its maker.
func (l *Line) isCooksWork(i int) bool {
	prepared := l.At(i).Is(language.Preparation|language.Manner|language.Determiner) && !l.Says(i, language.Treatments) && !l.Hyphen(i+1)
	// Two cups of crushed biscuits are not two cups of biscuits.
	fills := l.Main != nil && l.Main.Unit.Kind == language.Volume && l.Says(i, language.Crushed|language.Slivered|language.Flaked)
	warmed := l.Says(i, language.Heated) && ((food.Form{Food: l.food}).Liquid() || l.Says(i+1, language.Cooked))
	return prepared && !l.isPackaged() && !fills || l.Says(i, language.Handling) || warmed
}

func (l *Line) isPackaged() bool { return l.Main != nil && l.Main.Unit.Kind == language.Packaged }

// Cut returns the words that tell one cut or form of the line's food from another, where the food's own name does not:
// the "boneless" of "boneless chicken thighs". If they stand in a short note, it returns that too.
func (l *Line) Cut(rd *food.Reader) (words []string, note Span) {
	const longestNote = 5
	places := l.foodPlaces(rd)
	add := func(s Span) (found bool) {
		for i := s.From; i < s.To; i++ {
			inPlace := slices.ContainsFunc(places, func(f foodPlace) bool { return f.From <= i && i < f.To })
			if l.Says(i, language.Cut) && !inPlace && !slices.Contains(words, l.At(i).Key) {
				words, found = append(words, l.At(i).Key), true
			}
		}
		return found
	}
	for _, s := range l.name {
		add(s)
	}
	isWork := func(t language.Token) bool {
		return t.Is(language.Preparation|language.Comment|language.Or|language.Denial) || rd.IsParticiple(t.Key)
	}
	for _, s := range l.Notes {
		if s.To-s.From <= longestNote && !slices.ContainsFunc(l.Tokens[s.From:s.To], isWork) && add(s) {
			note = s
		}
	}
	slices.Sort(words)
	return words, note
}

// NamesSeveral reports whether the line has the food in the plural, as "500 g carrots" does.
func (l *Line) NamesSeveral(rd *food.Reader, f *food.Food) bool {
	return slices.ContainsFunc(l.foodPlaces(rd), func(place foodPlace) bool {
		noun := place.To - 1
		if rd.HeadFirst {
			noun = place.From
		}
		// The leaves of "basil leaves" make no basils.
		own := language.Fold(rd.Name(f))
		ownNoun := strings.Contains(own, l.At(noun).Key)
		return l.At(noun).Plural && (ownNoun || place.food == f && (place.To-place.From == 1 || strings.Contains(own, " ") && !l.At(noun).Is(language.FruitPart)))
	})
}

// NameSays reports whether a word before the line's comments has the cue.
func (l *Line) NameSays(c language.Cue) bool { return l.CuesIn(0, l.nameEnd)&c != 0 }
