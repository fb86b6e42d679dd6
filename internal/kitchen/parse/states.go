package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// readStates gives each Own amount its food and states, from the words up to the next food's amount, and each Need its state.
func (p *parser) readStates() {
	to := len(p.Tokens)
	for _, a := range slices.Backward(p.Amounts) {
		if a.Role != Own && a.Role != Vague || a == p.first() {
			continue
		}
		end := p.clauseEnd(a.End)
		if named := p.rd.ownFoodsOf(p.Part(a.From, end)); named.Known {
			a.Form, to = food.Form{Food: named.Needs[0].AnyOf[0], States: p.states(a.From, to)}, a.From
		} else {
			a.Form = food.Form{Food: p.food, States: append(p.states(a.From, end), p.states(0, a.From)...)}
		}
	}
	states := p.states(0, to)
	if a := p.first(); a != nil {
		a.Form = food.Form{Food: p.food, States: states}
		p.readSharing(a)
	}
	if len(p.Needs) == 1 {
		p.Needs[0].States = states
	} else if len(p.Needs) > 1 {
		p.shareOutStates()
	}
}

// shareOutStates gives each of several foods the states that stand with its name: "salt and dried oregano".
func (p *parser) shareOutStates() {
	places, from := p.ownFoodPlaces(), 0
	for n, place := range places {
		to := len(p.Tokens)
		if n+1 < len(places) {
			for to = place.To; to < places[n+1].From && !p.At(to).Is(language.And|language.Separator); {
				to++
			}
		}
		if i := slices.IndexFunc(p.Needs, func(need Need) bool { return need.AnyOf[0] == place.food }); i >= 0 {
			p.Needs[i].States = p.states(from, to)
		}
		from = to
	}
	if a := p.first(); a != nil && a.Each {
		p.shareFirstState()
	}
}

// readSharing finds what the first amount holds for, and which others add to it.
func (p *parser) readSharing(first *Amount) {
	first.Each = p.saysEach(first)
	first.Taken = p.partTaken(first)
	for _, a := range p.Amounts {
		if a == first || a.Role != Own || p.isInBrackets(a.From) {
			continue
		}
		link := p.At(p.LeadIn(a))
		if link.Is(language.Or) {
			return // What follows adds to the alternative.
		}
		a.Extra = link.Is(language.Plus | language.And)
	}
}

// partTaken returns the one part that is named before a count, or nil. "Juice and zest" takes the whole fruit.
func (p *parser) partTaken(a *Amount) *food.Food {
	var parts []string
	for i := range a.From {
		if p.At(i).Is(language.FruitPart) {
			parts = append(parts, language.Fold(p.Written(i, i+1)))
		}
	}
	if len(parts) != 1 || p.food == nil || a.Unit.Kind != language.NoUnit {
		return nil
	}
	for _, f := range food.Satisfies(p.food) {
		if slices.ContainsFunc(p.rd.Names(f), func(name string) bool { return strings.Contains(language.Fold(name), parts[0]) }) {
			return f
		}
	}
	return nil
}

func (p *Passage) isInBrackets(i int) bool {
	open := 0
	for _, token := range p.Tokens[:i] {
		switch token.Mark {
		case '(':
			open++
		case ')':
			open--
		}
	}
	return open > 0
}

// states returns what tokens from..to say of the food, in order.
func (p *parser) states(from, to int) (states []language.Cue) {
	named, alternative, denied := false, false, false
	for i := from; i < to && p.cues&language.States != 0; i++ {
		t, state := p.At(i), p.Cues(i)&language.States
		alternative = alternative || named && t.Is(language.Or)
		if state&language.Treatments != 0 && (alternative || !p.isSaidOfTheFood(i)) {
			state &^= language.Treatments
		}
		denies := t.Is(language.Denial) && p.nameEnd > 0 && i >= p.nameEnd && !p.Hyphen(i+1) // "(not ground)"
		denied = denies || denied && !p.partsClauses(i)
		if state != 0 && !denied {
			states = append(states, state)
		}
		named = named || p.rd.Senses[t.ID].Role == food.RoleFood && !t.Is(language.Describing) && !p.rd.HeadFirst
	}
	return states
}

// isSaidOfTheFood reports whether a word such as "dried" or "can" tells how the food is bought. In a comment it
// must close its clause, as in "tomatoes (canned)". "Dry skins removed" and "you can use" speak of something else.
func (p *parser) isSaidOfTheFood(i int) bool {
	if p.nameEnd == 0 || i < p.nameEnd {
		return true
	}
	before := i - 1
	for p.At(before).Is(language.And|language.Manner) || p.At(before).Mark == ',' {
		before--
	}
	if p.Says(i, language.Dried) && p.IsParticiple(before) || p.Says(before, language.Instead) { // "washed and dried", "patted dry", "use frozen"
		return false
	}
	if p.At(before).Is(language.Condition) { // "thawed if frozen"
		return false
	}
	next := p.At(i + 1)
	return next.Kind != language.Word || next.Is(language.And|language.Or) || next.Is(language.Describing) && !next.Plural
}
