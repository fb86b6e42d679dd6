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

func holds(places []foodPlace, i int) bool {
	return slices.ContainsFunc(places, func(f foodPlace) bool { return f.From <= i && i < f.To })
}

// ShopName returns the tokens of the name that say what to buy, without what the cook does to it: "unsalted
// butter" of "cold unsalted butter". It is empty where the name would not read well on a shopping list.
func (l *Line) ShopName(rd *food.Reader) (kept []int) {
	const mostTokens = 9
	if len(l.name) == 0 || len(l.Needs) != 1 {
		return nil
	}
	places, name, need := l.foodPlaces(rd), l.name[0], l.Needs[0]
	// The name must say by itself what the food is. That of "onions, fried" does not.
	// With its tin, that of "1 can diced tomatoes" does, and with its promise, that of "vegan feta".
	tells := func(f foodPlace) bool {
		whole := f.From >= name.From || l.CuesIn(f.From, name.From)&language.Chopped == 0 // not "400 g chopped tomatoes"
		inTin, afterPromise := l.isPackaged() && f.From < name.To, need.Without != 0 && name.From < f.From
		return inTin || f.To <= name.To && (afterPromise || whole && slices.Contains(need.AnyOf, f.food))
	}
	// An alternative with an amount of its own is left out, but not the rest of "lemon (fresh) juice".
	goesOn := len(l.name) > 1 && !l.At(name.To-1).Is(language.Or) && !l.At(l.name[1].From).Is(language.Or)
	if goesOn || !slices.ContainsFunc(places, tells) {
		return nil
	}
	// The count of "egg wash (1 egg, whisked)" is not one of the name.
	if a := l.Main; a != nil && a.Unit.Kind == language.NoUnit && l.isInBrackets(a.From) && holds(places, a.End) {
		return nil
	}
	dropped := true
	for i := name.From; i < name.To; i++ {
		t := l.At(i)
		switch a := l.amountFrom(i); {
		case holds(places, i):
		case a != nil && a.Role == Size:
			i = a.End - 1
			continue
		case t.Kind == language.Number && l.Hyphen(i+1): // "8-serving"
			for l.Hyphen(i + 1) {
				i += 2
			}
			continue
		case l.Hyphen(i) && !dropped, l.Hyphen(i-1) && !dropped:
		case t.Mark == '/' && l.isCooksWork(i+1), l.isCooksWork(i), dropped && (t.Kind == language.Mark || t.Is(language.And|language.Or|language.Of)):
			dropped = true
			continue
		case t.Mark == '*' && t.Glued: // a brand's ®, or a footnote's star
			continue
		case t.Kind == language.Number && l.At(i+1).Mark != '%', t.Kind == language.Mark && !strings.ContainsRune(",/%&", rune(t.Mark)):
			return nil
		}
		kept, dropped = append(kept, i), false
	}
	dangles := func(i int) bool {
		return !holds(places, i) && (l.At(i).Kind == language.Mark || l.At(i).Is(language.And|language.Or|language.Of|language.Qualifier))
	}
	for len(kept) > 0 && dangles(kept[len(kept)-1]) {
		kept = kept[:len(kept)-1]
	}
	if len(kept) > mostTokens || l.repeatsItself(kept, places) {
		return nil
	}
	return kept
}

// repeatsItself finds "breast fillet chicken breast", but not "agar agar" or "red onion or white onion".
func (l *Line) repeatsItself(name []int, places []foodPlace) bool {
	if len(name) < 2 || slices.ContainsFunc(name, func(i int) bool { return l.At(i).Kind == language.Mark || l.At(i).Is(language.Or) }) {
		return false
	}
	first, last := name[0], name[len(name)-1]
	return l.At(first).Key == l.At(last).Key && !slices.ContainsFunc(places, func(f foodPlace) bool { return f.From <= first && last < f.To })
}

// MixedIn returns the other foods that the cook adds to the line's own: "chicken (marinate with 2 tsp soy sauce)".
func (l *Line) MixedIn(rd *food.Reader) (foods []*food.Food) {
	from := l.nameEnd
	for ; from < len(l.Tokens); from++ {
		if next := l.At(from + 1); l.Says(from, language.Mixed) && (next.Is(language.Qualifier) || rd.Senses[next.ID].Role == food.RoleWith) {
			break
		}
	}
	const offers = language.Or | language.Denial | language.Condition
	if from >= len(l.Tokens) || l.HasIn(l.nameEnd, from, offers) {
		return nil
	}
	for _, place := range l.foodPlaces(rd) {
		if place.From > from && slices.Contains(l.Also, place.food) && !l.HasIn(from, place.From, offers) && !place.food.Is(food.ByID("water")) {
			foods = food.AddFoods(foods, place.food)
		}
	}
	return foods
}

// IsFrozenByTheCook finds "peeled and frozen".
func (l *Line) IsFrozenByTheCook() bool {
	for i := range l.Tokens {
		if l.Says(i, language.Frozen) && l.At(i-1).Is(language.And) && l.At(i-2).Is(language.Preparation) {
			return true
		}
	}
	return false
}

// HasBrand reports whether one of the tokens has a capital, and neither names a food nor describes one: "Kikkoman".
func (l *Line) HasBrand(rd *food.Reader, tokens []int) bool {
	places := l.foodPlaces(rd)
	return slices.ContainsFunc(tokens, func(i int) bool {
		t := l.At(i)
		names := holds(places, i) || t.Unit.Kind != language.NoUnit || rd.Senses[t.ID].Role == food.RolePart
		describes := t.Is(language.Describing|language.And|language.Or|language.Of) || l.IsParticiple(i) || l.Cues(i) != 0
		return t.Capital && !names && !describes
	})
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

// Variant returns what tells the line's product from others of its food, where the food's own name does not: the
// "boneless" of "boneless chicken thighs", the feta of "vegan feta", the vanilla of "vanilla pudding".
// If a short note says so, it returns that too.
func (l *Line) Variant(rd *food.Reader) (words []string, note Span) {
	wanted, places := l.Needs[0].AnyOf[0], l.foodPlaces(rd)
	own := rd.Words(rd.Name(wanted))
	for i, t := range l.Tokens {
		if t.Is(language.Or) && holds(places, i-1) || len(l.name) == 0 || i >= l.name[0].To {
			break
		}
		f := rd.Senses[t.ID].Food
		isHead := rd.HeadFirst && i == l.name[0].From || !rd.HeadFirst && i+1 == l.name[0].To
		flavors := wanted.Flavored && f != nil && !isHead && !slices.Contains(food.Contains(wanted), f) && !wanted.Is(f.Parent)
		cut := l.Says(i, language.Cut) || l.Says(i, language.MeatCut) && wanted.Is(food.ByID("meat"))
		if i >= l.name[0].From && (flavors || cut) && !slices.Contains(own, t.Key) {
			words = append(words, t.Key)
		}
	}
	if l.Needs[0].Without != 0 && len(places) > 0 && !places[0].food.Is(wanted) && !slices.Contains(places[0].food.Versions, wanted) {
		words = append(words, places[0].food.ID)
	}
	for _, s := range l.Notes {
		// A tin of "tomatoes with green chiles" is another tin.
		added := slices.IndexFunc(places, func(f foodPlace) bool { return f.To == s.To && f.From > s.From })
		if l.isPackaged() && added >= 0 && s.From == l.nameEnd && rd.Senses[l.At(s.From).ID].Role == food.RoleWith {
			words, note = append(words, places[added].food.ID), s
		}
		s = l.describingPart(s)
		for i := s.From; i < s.To; i++ {
			if l.Says(i, language.Cut) && !holds(places, i) && !slices.Contains(own, l.At(i).Key) {
				words, note = append(words, l.At(i).Key), s
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words), note
}

// describingPart returns the clauses that open a note and only describe the food: "bone-in" of "bone-in, trimmed".
func (l *Line) describingPart(note Span) (part Span) {
	const mostTokens = 7
	if l.HasIn(note.From, note.To, language.Or) {
		return part
	}
	for i := note.From; i < min(note.To, note.From+mostTokens); i++ {
		if l.At(i).Kind == language.Number || l.At(i).Is(language.Preparation|language.Comment|language.Denial) || l.IsParticiple(i) && !l.Says(i, language.Cut) {
			break
		}
		if i+1 == note.To || l.At(i+1).Mark == ',' {
			part = Span{note.From, i + 1}
		}
	}
	return part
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
		synonym := place.food == f && (place.To-place.From == 1 || strings.Contains(own, " ") && !l.At(noun).Is(language.FruitPart))
		return l.At(noun).Plural && (ownNoun || synonym)
	})
}

// NameSays reports whether a word before the line's comments has the cue.
func (l *Line) NameSays(c language.Cue) bool { return l.CuesIn(0, l.nameEnd)&c != 0 }
