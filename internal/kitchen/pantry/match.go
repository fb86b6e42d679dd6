package pantry

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// Item is a food as the API names it.
type Item struct {
	ID   string `json:"id" doc:"The food's id, or one made of its words if it is not recognised."`
	Name string `json:"name" doc:"Its name, to show."`
}

// Missing is a food that a recipe needs and the pantry lacks.
type Missing struct {
	Item
	Substitutes []Item `json:"substitutes,omitempty" doc:"Foods of the pantry that commonly stand in for it."`
}

// usualLines is how many lines are matched without allocating.
const usualLines = 24

// matched is how a recipe's lines stand to a pantry.
type matched struct {
	used []source
	// lacked has the index of the first want of each need that is not met.
	lacked   []int32
	usesMain bool
}

// match appends to the lists of m.
func (c *Cook) match(p *Profile, m matched) matched {
	strange := !c.strangeHeads.empty()
	// Bits that are clear prove a food new, which spares most searches for it.
	var usedBits, lackedBits uint64
	for i := 0; i < len(p.Wants) && !p.Wants[i].is(mentioned); i++ {
		first, w, from := i, p.Wants[i], nowhere
		if w.known() {
			for from = c.sources[w.food()]; p.Wants[i].is(orNext); {
				i++
				from = c.better(from, c.sources[p.Wants[i].food()])
			}
		}
		if strange || !w.known() {
			from = c.better(from, c.sourceByWords(p, first))
		}
		switch {
		case from.inPantry():
			m.usesMain = m.usesMain || !w.is(optional) && isMain(c.roles.ofWant(w), w.is(titled))
			if bit := uint64(1) << (from % 64); usedBits&bit == 0 || !slices.Contains(m.used, from) {
				m.used, usedBits = append(m.used, from), usedBits|bit
			}
		case from != asStaple && !w.is(optional):
			if bit := uint64(1) << (w.food() % 64); lackedBits&bit == 0 || !p.repeats(first, m.lacked) {
				m.lacked, lackedBits = append(m.lacked, int32(first)), lackedBits|bit
			}
		}
	}
	return m
}

// count gives a Fit all but its rank.
func (c *Cook) count(p *Profile) (fit Fit) {
	var usedBuf [usualLines]source
	var lackedBuf [usualLines]int32
	m := c.match(p, matched{used: usedBuf[:0], lacked: lackedBuf[:0]})
	fit.Used, fit.usesMain = len(m.used), m.usesMain
	for _, from := range m.used {
		s := c.stocked(from)
		fit.leading += oneIf(s.standing == leads)
		fit.sought, fit.substantial = fit.sought || s.standing != atHand, fit.substantial || s.substantial
	}
	for _, i := range m.lacked {
		w := p.Wants[i]
		fit.add(lack(c.roles.ofWant(w), w.is(titled), w.known() && c.sources[w.food()] == bySubstitute))
	}
	return fit
}

// better picks between two sources for a need: the entry of higher standing, then a staple, and otherwise the first.
func (c *Cook) better(a, b source) source {
	if !a.inPantry() {
		return max(a, b)
	}
	if b.inPantry() && c.stocked(b).standing > c.stocked(a).standing {
		return b
	}
	return a
}

// sourceByWords finds an entry for the line of a want where either is not recognised.
func (c *Cook) sourceByWords(p *Profile, at int) source {
	w, heads := p.Wants[at], &c.heads
	if w.known() {
		heads = &c.strangeHeads
	}
	if !w.is(manyHeads) && !heads.has(w.head()) {
		return nowhere
	}
	text, _ := p.line(at)
	words := slices.AppendSeq(make([]string, 0, usualLines), strings.SplitSeq(text, " "))
	matches := func(e *food.Entry) bool { return (e.Food == nil || !w.known()) && e.MatchesWords(words) }
	for i := range c.stock {
		if matches(&c.stock[i].Entry) {
			return fromStock(i)
		}
	}
	for i := range c.staples {
		if matches(&c.staples[i]) {
			return asStaple
		}
	}
	return nowhere
}

// repeats reports whether one of the earlier wants is the same food as the one at an index.
func (p *Profile) repeats(at int, earlier []int32) bool {
	w := p.Wants[at]
	for _, i := range earlier {
		if other := p.Wants[i]; other.food() == w.food() && (w.known() || other.head() == w.head() && p.sameWords(at, int(i))) {
			return true
		}
	}
	return false
}

func (p *Profile) sameWords(a, b int) bool {
	first, _ := p.line(a)
	second, _ := p.line(b)
	return first == second
}

// Has reports whether the pantry and the staples meet every need of a line.
func (c *Cook) Has(line food.Line) bool {
	if line.Heading {
		return true
	}
	var p Profile
	line.Optional = false
	p.addWants([]food.Line{line}, dishName{})
	return len(c.match(&p, matched{}).lacked) == 0
}

// Explain returns the pantry's foods that a recipe uses and the foods that it
// lacks, in the order of its lines. Neither list is nil.
func (c *Cook) Explain(p *Profile) (have []Item, missing []Missing) {
	var usedBuf [usualLines]source
	var lackedBuf [usualLines]int32
	m := c.match(p, matched{used: usedBuf[:0], lacked: lackedBuf[:0]})
	have, missing = make([]Item, len(m.used)), make([]Missing, len(m.lacked))
	for i, from := range m.used {
		have[i] = c.itemOf(c.stocked(from).Entry)
	}
	for i, first := range m.lacked {
		if w := p.Wants[first]; w.known() {
			missing[i] = Missing{c.itemOf(food.Entry{Food: food.All()[w.food()]}), c.substitutes(p.Wants[first:])}
		} else {
			words, name := p.line(int(first))
			missing[i].Item = c.itemOf(food.Entry{Text: name, Words: strings.Fields(words)})
		}
	}
	return have, missing
}

// substitutes returns the pantry's foods that may stand in for the need that wants start with.
func (c *Cook) substitutes(wants []want) (items []Item) {
	for _, w := range wants {
		if c.sources[w.food()] == bySubstitute {
			for _, f := range food.Substitutes(food.All()[w.food()]) {
				if !c.offers(f) {
					continue
				}
				if item := c.itemOf(c.stocked(c.sources[f.Index]).Entry); !slices.Contains(items, item) {
					items = append(items, item)
				}
			}
		}
		if !w.is(orNext) {
			break
		}
	}
	return items
}

// offers reports whether the pantry has a food that it may use as a substitute, which must break no filter.
func (c *Cook) offers(f *food.Food) bool {
	from := c.sources[f.Index]
	return from.inPantry() && !c.forbids(c.stocked(from).Food) && !c.forbids(f)
}

func (c *Cook) itemOf(e food.Entry) Item {
	if e.Food != nil {
		return Item{e.Food.ID, c.reader.Name(e.Food)}
	}
	return Item{idOf(e), strings.TrimSpace(e.Text)}
}

func idOf(e food.Entry) string {
	if e.Food != nil {
		return e.Food.ID
	}
	return cmp.Or(strings.Join(e.Words, "-"), "unrecognised")
}
