package rank

import (
	"slices"
	"strings"
)

// The copies that are held tell which queries pay. Those of a dish show what this cook would have to buy
// for more of it. Those that "salmon garlic" found show the same for "cod garlic", and for "salmon rice".
const (
	// estimateWeight is how many copies the estimate made without any counts for.
	estimateWeight = 9
	// mostSampled is how many of the most promising dishes are looked up, and sampleSize how many copies of each.
	mostSampled, sampleSize = 60, 12
	// A dish of which widely copies are held is published widely enough to have simpler versions.
	widely = 6
	// Of a query that has been sent only a variant is left, which mostly finds the same pages.
	resentCost = 60
)

// record adds up what copies would cost a cook.
type record struct{ cost, copies int }

func (r *record) add(other record) { r.cost, r.copies = r.cost+other.cost, r.copies+other.copies }

// recordOf is on the scale of a prospect's cost, where the best of three pages counts and so half a purchase goes for one.
func (m *Menu) recordOf(ids []string) (r record) {
	const useless = 3 * buyCost
	for _, id := range ids {
		p := m.indexes[0].Profile(id)
		if p == nil {
			continue
		}
		cost := useless
		if fit, passes := m.cook.Fit(p); passes && !fit.light {
			cost = min(fit.ToBuy*buyCost/2, useless)
		}
		r.add(record{cost, 1})
	}
	return r
}

// correct moves a prospect's expected shopping towards a record.
func (p *Prospect) correct(r record) {
	p.shopping = (estimateWeight*p.shopping + r.cost) / (estimateWeight + r.copies)
}

// prospects returns the cook's prospects in the light of the copies, with their styles.
func (m *Menu) prospects() []Prospect {
	c := m.cook
	var dishes []Prospect
	for i, p := range sortProspects(c.dishProspects()) {
		var held []string
		if i < mostSampled && !c.Empty() {
			held = m.indexes[0].Titled(p.Dish, sampleSize)
			p.correct(m.recordOf(held))
		}
		p.expected.cost -= m.taste.gainOfDish(p.Dish)
		dishes = append(dishes, p)
		if len(held) >= widely {
			dishes = append(dishes, c.styled(p)...)
		}
	}
	composed := c.composed()
	for _, p := range composed {
		if !c.composesDinners() {
			composed = append(composed, c.styled(p)...)
		}
	}
	m.correctBySiblings(composed)
	all := append(dishes, composed...)
	for i := range all {
		all[i].expected.cost += m.taste.chance(all[i].Name) / 4
	}
	return sortProspects(all)
}

// correctBySiblings corrects each composed query by what the others with its lead, and those with its other word, have found.
func (m *Menu) correctBySiblings(composed []Prospect) {
	type sibling struct {
		kind leadKind
		word string
	}
	kinOf := func(p *Prospect) [2]sibling {
		kind, word := m.cook.roles.leadKindOf(p.Foods[0]), p.Style
		if len(p.Foods) > 1 {
			word = p.Foods[1].ID
		}
		return [2]sibling{{leadKinds, p.Foods[0].ID}, {kind, word}}
	}
	records := map[sibling]record{}
	for i := range composed {
		found := m.recordOf(m.wish.Found(composed[i]))
		composed[i].expected.cost += resentCost * oneIf(found.copies > 0)
		for _, kin := range kinOf(&composed[i]) {
			r := records[kin]
			r.add(found)
			records[kin] = r
		}
	}
	for i := range composed {
		kin := kinOf(&composed[i])
		r := records[kin[0]]
		r.add(records[kin[1]])
		composed[i].correct(r)
	}
}

// styled returns the searches for simpler versions. A food alone finds anything, so there the first of them comes before it.
func (c *Cook) styled(p Prospect) (all []Prospect) {
	if len(p.Foods) == 1 {
		p.expected.cost -= styleCost + styleCost/4
	}
	for _, style := range styles {
		p.expected.cost += styleCost
		next := c.inStyle(p, style)
		if !slices.ContainsFunc(all, func(other Prospect) bool { return other.Name == next.Name }) {
			all = append(all, next)
		}
	}
	return all
}

// HasPlainVariant reports whether Variant is one word that many cooks' filters give, such as "vegan".
func (c *Cook) HasPlainVariant() bool {
	return len(c.exclude)+len(c.require) == 0 && !strings.Contains(c.Variant(), " ")
}
