package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
)

// Missing is a food that a recipe needs and the pantry lacks.
type Missing struct {
	pantry.Item
	Substitutes []pantry.Item `json:"substitutes,omitempty" doc:"Foods of the pantry that commonly stand in for it."`
}

// usualLines is how many lines are matched without allocating.
const usualLines = 24

// matched is how a recipe's lines stand to a pantry.
type matched struct {
	used []pantry.Source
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
		first, w, from := i, p.Wants[i], pantry.Nowhere
		if w.known() {
			for from = c.Sources[w.food()]; p.Wants[i].is(orNext); {
				i++
				from = c.better(from, c.Sources[p.Wants[i].food()])
			}
		}
		if strange || !w.known() {
			from = c.better(from, c.sourceByWords(p, first))
		}
		switch {
		case from.InPantry():
			m.usesMain = m.usesMain || !w.is(optional) && isMain(c.roles.ofWant(w), w.is(titled))
			if bit := uint64(1) << (from % 64); usedBits&bit == 0 || !slices.Contains(m.used, from) {
				m.used, usedBits = append(m.used, from), usedBits|bit
			}
		case from != pantry.AsStaple && !w.is(optional):
			if bit := uint64(1) << (w.food() % 64); lackedBits&bit == 0 || !p.repeats(first, m.lacked) {
				m.lacked, lackedBits = append(m.lacked, int32(first)), lackedBits|bit
			}
		}
	}
	return m
}

// count gives a Fit all but its rank.
func (c *Cook) count(p *Profile) (fit Fit) {
	var usedBuf [usualLines]pantry.Source
	var lackedBuf [usualLines]int32
	m := c.match(p, matched{used: usedBuf[:0], lacked: lackedBuf[:0]})
	fit.Used, fit.usesMain = len(m.used), m.usesMain
	for _, from := range m.used {
		s := c.At(from)
		fit.leading += oneIf(s.Standing == pantry.Leads)
		fit.sought, fit.substantial = fit.sought || s.Standing != pantry.AtHand, fit.substantial || c.isSubstantial(s)
	}
	for _, i := range m.lacked {
		w := p.Wants[i]
		fit.add(lack(c.roles.ofWant(w), w.is(titled), w.known() && c.Sources[w.food()] == pantry.BySubstitute))
	}
	return fit
}

// better picks between two sources for a need: the entry of higher standing, then a staple, and otherwise the first.
func (c *Cook) better(a, b pantry.Source) pantry.Source {
	if !a.InPantry() {
		return max(a, b)
	}
	if b.InPantry() && c.At(b).Standing > c.At(a).Standing {
		return b
	}
	return a
}

// sourceByWords finds an entry for the line of a want where either is not recognised.
func (c *Cook) sourceByWords(p *Profile, at int) pantry.Source {
	w, heads := p.Wants[at], &c.heads
	if w.known() {
		heads = &c.strangeHeads
	}
	if !w.is(manyHeads) && !heads.has(w.head()) {
		return pantry.Nowhere
	}
	text, _ := p.line(at)
	words := slices.AppendSeq(make([]string, 0, usualLines), strings.SplitSeq(text, " "))
	return c.SourceByWords(words, w.known())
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

// Explain returns the pantry's foods that a recipe uses and the foods that it
// lacks, in the order of its lines. Neither list is nil.
func (c *Cook) Explain(p *Profile) (have []pantry.Item, missing []Missing) {
	var usedBuf [usualLines]pantry.Source
	var lackedBuf [usualLines]int32
	m := c.match(p, matched{used: usedBuf[:0], lacked: lackedBuf[:0]})
	have, missing = make([]pantry.Item, len(m.used)), make([]Missing, len(m.lacked))
	for i, from := range m.used {
		have[i] = c.ItemOf(c.At(from).Entry)
	}
	for i, first := range m.lacked {
		if w := p.Wants[first]; w.known() {
			missing[i] = Missing{c.ItemOf(parse.Entry{Food: food.All()[w.food()]}), c.substitutes(p.Wants[first:])}
		} else {
			words, name := p.line(int(first))
			missing[i].Item = c.ItemOf(parse.Entry{Text: name, Words: strings.Fields(words)})
		}
	}
	return have, missing
}

// substitutes returns the pantry's foods that may stand in for the need that wants start with.
func (c *Cook) substitutes(wants []want) (items []pantry.Item) {
	for _, w := range wants {
		if c.Sources[w.food()] == pantry.BySubstitute {
			for _, f := range food.Substitutes(food.All()[w.food()]) {
				if !c.offers(f) {
					continue
				}
				if item := c.ItemOf(c.At(c.Sources[f.Index]).Entry); !slices.Contains(items, item) {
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
	from := c.Sources[f.Index]
	return from.InPantry() && !c.forbids(c.At(from).Food) && !c.forbids(f)
}
