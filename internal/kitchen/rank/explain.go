package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// What a cook must do about a missing food.
const (
	NeedBuy  = "buy"
	NeedSwap = "swap"
	NeedSkip = "skip"
)

var needNames = [...]string{leaveOff: NeedSkip, swap: NeedSwap, leaveOut: NeedSkip, buy: NeedBuy}

// Missing is a food that a recipe needs and the pantry lacks.
type Missing struct {
	pantry.Item
	Need        string        `json:"need" enum:"buy,swap,skip" doc:"swap: the cook has a close stand-in, the first of substitutes. skip: the dish works without it."`
	Substitutes []pantry.Item `json:"substitutes,omitempty" doc:"Foods of the pantry that commonly stand in for it."`
}

// Explain returns the pantry's foods that a recipe uses and the foods that it
// lacks, in the order of its lines. Neither list is nil.
func (c *Cook) Explain(p *Profile) (have []pantry.Item, missing []Missing) {
	m := c.match(p, newMatched())
	have, missing = make([]pantry.Item, len(m.uses)), make([]Missing, len(m.gaps))
	for i, u := range m.uses {
		have[i] = c.ItemOf(c.At(u.from).Entry)
	}
	for i, g := range m.gaps {
		missing[i] = Missing{c.itemOfWant(p, int(g.at)), needNames[g.remedy], c.substitutes(p, g)}
	}
	return have, missing
}

func (c *Cook) itemOfWant(p *Profile, at int) pantry.Item {
	if w := p.Wants[at]; w.known() {
		return c.Named(w.food())
	}
	words, name := p.line(at)
	return c.ItemOf(pantry.Entry{Text: name, Words: strings.Fields(words)})
}

// substitutes returns the cook's foods that may stand in for a need, the closest first. None breaks a filter.
func (c *Cook) substitutes(p *Profile, g gap) (items []pantry.Item) {
	if c.Empty() || !p.Wants[g.at].known() {
		return nil
	}
	if g.swap.Closeness != 0 {
		items = append(items, c.StandIn(g.swap))
	}
	for _, f := range p.foodsOfNeed(int(g.at)) {
		for _, item := range c.Substitutes(f, c.allows) {
			if !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
	}
	return items
}

// foodsOfNeed returns the alternatives of the known need that starts at an index.
func (p *Profile) foodsOfNeed(at int) (foods []*food.Food) {
	for _, w := range p.Wants[at:] {
		foods = append(foods, w.food())
		if !w.is(orNext) {
			break
		}
	}
	return foods
}

func (c *Cook) allows(f *food.Food) bool { return !c.forbids(f) }
