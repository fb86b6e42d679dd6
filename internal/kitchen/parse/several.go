package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// saysEach reports whether an amount holds for every food of its line.
func (p *parser) saysEach(a *Amount) bool {
	after := p.afterMeasures(a)
	return p.At(after).Is(language.Each) && p.At(after+1).Mark != ')' || p.At(p.LeadIn(a)).Is(language.Each)
}

// readList asks for all the foods of a line that says it is a list, however they are parted:
// "1 tsp each thyme + oregano", "Toppings: avocado (cilantro, lime wedges)".
func (p *parser) readList() {
	if len(p.Needs) == 0 || len(p.Also) == 0 {
		return
	}
	each := p.first() != nil && p.first().Unit.Measures() && p.saysEach(p.first())
	if !each && !p.listsToppings() {
		return
	}
	places := p.ownFoodPlaces()
	endsList := func(t language.Token) bool {
		return t.Kind == language.Number || t.Kind == language.Word && t.Is(language.Or|language.Comment|language.Qualifier|language.Denial)
	}
	for n := 1; n < len(places); n++ {
		place := places[n]
		if slices.ContainsFunc(p.Tokens[min(places[n-1].To, place.From):place.From], endsList) {
			return
		}
		describesNext := n+1 < len(places) && places[n+1].From == place.To && !p.At(place.To).Is(language.Describing)
		asked := slices.ContainsFunc(p.Needs, func(need Need) bool {
			return slices.ContainsFunc(need.AnyOf, func(f *food.Food) bool { return place.food.Is(f) || f.Is(place.food) })
		})
		if !describesNext && !asked && slices.Contains(p.Also, place.food) && (!each || !p.isInBrackets(place.From)) {
			p.Needs = append(p.Needs, Need{AnyOf: place.food.Alone()})
		}
	}
}

func (p *parser) listsToppings() bool {
	colon := slices.IndexFunc(p.Tokens, func(t language.Token) bool { return t.Mark == ':' })
	return p.Main == nil && colon > 0 && p.At(colon-1).Is(language.LineLabel) && p.At(colon-1).Plural
}

// shareFirstState carries the first word of "each ground cumin and coriander" to the spices after it, and "dried" to the herbs.
func (p *parser) shareFirstState() {
	first := food.Form{States: p.Needs[0].States}
	for i := range p.Needs[1:] {
		need := &p.Needs[i+1]
		state := first.State(language.Powdered)
		if need.AnyOf[0].Is(food.ByID("herb")) {
			state = first.State(language.Dried | language.Fresh)
		} else if !need.AnyOf[0].Is(food.ByID("spice")) {
			continue
		}
		if state != 0 && len(need.States) == 0 {
			need.States = []language.Cue{state}
		}
	}
}
