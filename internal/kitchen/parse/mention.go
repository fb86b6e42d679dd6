package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// mention is what one segment says.
type mention struct {
	food *food.Food
	// others are the foods that describe it: the pistachio of "pistachio ice cream".
	others  []*food.Food
	content food.Content
	// doubtful is set when the segment may name a food that we do not know.
	doubtful bool
	// guessed is set when an unknown word before the food was taken for a brand or variety.
	guessed bool
	// doubts is what that word may rule out if it is neither.
	doubts food.Tags
}

// Unknown words before a food are taken for a brand or variety, up to these counts.
const (
	mostUnknownWords = 1
	mostProperNames  = 4
)

// mention reads a segment by its own words.
func (rd reader) mention(tokens []food.Token, s segment) mention {
	head := s.head()
	if head < 0 {
		return mention{
			content:  rd.modified(0, s),
			doubtful: s.holds(food.RoleUnknown) || s.holds(food.RoleLabel) || s.holds(food.RolePart),
		}
	}
	var m mention
	var lower, proper int
	var runTogether bool // a second food has an amount of its own: "1 tsp oil 2 onions"
	var first int        // where the words before the current food start
	for i, p := range s.pieces[:head+1] {
		switch {
		case p.Role == food.RoleFood:
			found, earlier := rd.refined(tokens, s.pieces[first:i], p), m.food
			// A compound is not its parts, so one that is not listed is not known.
			another := m.add(found, rd.AddsNothingAfter(m.food, p.At)) && !slices.Contains(food.Contains(found), earlier)
			variety := another && rd.Senses[s.pieces[first-1].At].Hints&food.HintColor != 0 && found.HiddenByKind(looksRaw(tokens)) == 0
			m.doubtful = (m.doubtful || another && i == first && !variety) && !found.Flavored
			runTogether = runTogether || another && s.pieces[first:i].holds(food.RoleNumber)
			first = i + 1
		case p.Role.Unknown() && tokens[p.From].Capital:
			proper++
		case p.Role.Unknown():
			lower++
		}
	}
	m.food = rd.inverted(tokens, s.pieces[:head+1], m.food)
	version := m.food.VersionWithout(rd.promised(s))
	m.food, m.content = version, m.food.Content()|version.Content()
	if flavor := rd.flavorIn(tokens, s.pieces[head], m.food); flavor != nil {
		m.others = append(m.others, flavor)
	}
	m.content = rd.modified(m.content|contentOf(m.others), s)
	m.guessed, m.doubts = lower+proper > 0, rd.hiddenBefore(tokens, s.pieces[:head], m.food)
	if rd.isUnlistedCompound(tokens, s, m.food) {
		m.doubts = food.Anything
	}
	tooStrange := lower > mostUnknownWords || proper > mostProperNames || m.food.Broad && lower+proper > 0
	makesAnotherFood := func(p food.Piece) bool {
		return (p.Role.Unknown() || p.Role == food.RoleLeading) && !rd.AddsNothingAfter(m.food, p.At)
	}
	m.doubtful = m.doubtful || runTogether || tooStrange || slices.ContainsFunc(s.pieces[head+1:], makesAnotherFood)
	return m
}

func contentOf(foods []*food.Food) (c food.Content) {
	for _, f := range foods {
		c |= f.Content()
	}
	return c
}

// flavorIn returns the produce in a product's listed name that the product does not always hold: the raspberry of "raspberry syrup".
func (rd reader) flavorIn(tokens []food.Token, name food.Piece, product *food.Food) *food.Food {
	if product.Produce {
		return nil
	}
	isFlavor := func(f *food.Food) bool {
		return f != nil && f.Produce && !f.Broad && !slices.Contains(food.Contains(product), f)
	}
	for _, t := range tokens[name.From : name.To-1] {
		if f := rd.Senses[t.ID].Food; isFlavor(f) {
			return f
		}
	}
	const shortestPart = 4
	word := tokens[name.To-1].Text
	for end := len(word) - shortestPart; rd.JoinsCompounds && product.Flavored && end >= shortestPart; end-- {
		if f := rd.Senses[rd.ID(word[:end])].Food; isFlavor(f) {
			return f
		}
	}
	return nil
}

// isUnlistedCompound reports whether the segment's food is only a part of a word that we lack, whose other parts may
// change what it is. "Schalenfrüchte" are no peel and fruit, while "Erdbeerstücke" end in a part that is listed as harmless.
func (rd reader) isUnlistedCompound(tokens []food.Token, s segment, f *food.Food) bool {
	head := s.head()
	changes := func(p food.Piece, harmless food.Hint) bool {
		sense := rd.Senses[p.At]
		return p.Role != food.RoleFood && p.Role != food.RolePart && sense.Hints&harmless == 0 && sense.Adds|sense.Lifts == 0
	}
	for i := head; i > 0 && tokens[s.pieces[i].From].InCompound; i-- {
		if changes(s.pieces[i-1], food.HintFirstPart) {
			return true
		}
	}
	for _, p := range s.pieces[head+1:] {
		if tokens[p.From].InCompound && changes(p, food.HintLastPart) && !rd.AddsNothingAfter(f, p.At) {
			return true
		}
	}
	return false
}

// add takes the next food of a compound. It reports
// whether the earlier food turned out to describe a different one.
func (m *mention) add(next *food.Food, addsNothing bool) (described bool) {
	// "Cheddar cheese" and "tuna steak" are named by their first word.
	if m.food.Is(next) || addsNothing {
		return false
	}
	described = m.food != nil && !next.Is(m.food)
	if described {
		m.others = append(m.others, m.food)
	}
	m.food = next
	return described
}

// refined joins a food with earlier words that belong to its name though they
// do not touch it: "ground lean beef". The words before a measure belong to
// the measure, so "1 tsp pepper" is not "1 pepper".
func (rd reader) refined(tokens []food.Token, before []food.Piece, found food.Piece) *food.Food {
	at, measured := found.At, false
	for _, p := range slices.Backward(before) {
		if measured && p.Role != food.RoleMeasure {
			continue
		}
		measured = measured || p.Role == food.RoleMeasure
		if longer := rd.Extend(at, tokens[p.From:p.To]); rd.Senses[longer].Food != nil {
			at = longer
		}
	}
	return rd.FoodOf(at, tokens[found.To-1])
}

// inverted reads "leg of lamb" as "lamb leg", where that names a food.
func (rd reader) inverted(tokens []food.Token, pieces []food.Piece, head *food.Food) *food.Food {
	name := pieces[len(pieces)-1]
	for i := 1; i < len(pieces); i++ {
		part := pieces[i-1]
		alone := part.From == 0 || !tokens[part.From-1].Is(language.And) // not "zest and juice of"
		if alone && tokens[pieces[i].From].Is(language.Of) && (part.Role == food.RolePart || part.Role == food.RoleLeading) {
			if f := rd.Senses[rd.Extend(part.At, tokens[name.From:name.To])].Food; f != nil {
				return f
			}
		}
	}
	return head
}

// modified applies the segment's words such as "breaded" and "gluten-free".
func (rd reader) modified(c food.Content, s segment) food.Content {
	for _, p := range s.pieces {
		c |= rd.Senses[p.At].Adds
	}
	lifts := rd.promised(s)
	return (c | (c & lifts).Replacements()) &^ lifts
}
