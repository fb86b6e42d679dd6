package food

import (
	"slices"

	"larder/internal/kitchen/language"
)

// mention is what one segment says.
type mention struct {
	food *Food
	// others are the foods that describe it: the pistachio of "pistachio ice cream".
	others  []*Food
	content content
	// doubtful is set when the segment may name a food that we do not know.
	doubtful bool
	// guessed is set when an unknown word before the food was taken for a brand or variety.
	guessed bool
	// doubts is what that word may rule out if it is neither.
	doubts Tags
}

// Unknown words before a food are taken for a brand or variety, up to these counts.
const (
	mostUnknownWords = 1
	mostProperNames  = 4
)

// mention reads a segment by its own words.
func (rd *Reader) mention(tokens []token, s segment) mention {
	head := s.head()
	if head < 0 {
		return mention{
			content:  rd.modified(0, s),
			doubtful: s.holds(roleUnknown) || s.holds(roleLabel) || s.holds(rolePart),
		}
	}
	var m mention
	var lower, proper int
	var runTogether bool // a second food has an amount of its own: "1 tsp oil 2 onions"
	var first int        // where the words before the current food start
	for i, p := range s.pieces[:head+1] {
		switch {
		case p.role == roleFood:
			food, earlier := rd.refined(tokens, s.pieces[first:i], p), m.food
			// A compound is not its parts, so one that is not listed is not known.
			another := m.add(food, rd.takesAfter(m.food, p.at)) && !slices.Contains(food.contains, earlier)
			variety := another && rd.terms[s.pieces[first-1].at].cues&cueColor != 0 && food.hiddenByKind(tokens) == 0
			m.doubtful = (m.doubtful || another && i == first && !variety) && !food.flavored
			runTogether = runTogether || another && (segment{pieces: s.pieces[first:i]}).holds(roleNumber)
			first = i + 1
		case p.role.unknown() && tokens[p.from].capital:
			proper++
		case p.role.unknown():
			lower++
		}
	}
	m.food = rd.inverted(tokens, s.pieces[:head+1], m.food)
	version := m.food.versionWithout(rd.promised(s))
	m.food, m.content = version, m.food.content()|version.content()
	for _, other := range m.others {
		m.content |= other.content()
	}
	m.content = rd.modified(m.content, s)
	m.guessed, m.doubts = lower+proper > 0, rd.hiddenBefore(tokens, s.pieces[:head], m.food)
	m.doubtful = m.doubtful || runTogether || lower > mostUnknownWords || proper > mostProperNames || m.food.broad && lower+proper > 0 ||
		slices.ContainsFunc(s.pieces[head+1:], func(p piece) bool {
			return (p.role.unknown() || p.role == roleLeading) && !rd.takesAfter(m.food, p.at)
		})
	return m
}

// add takes the next food of a compound. It reports
// whether the earlier food turned out to describe a different one.
func (m *mention) add(next *Food, addsNothing bool) (described bool) {
	// "Cheddar cheese" and "tuna steak" are named by their first word.
	if m.food.Is(next) || addsNothing {
		return false
	}
	if described = m.food != nil && !next.Is(m.food); described {
		m.others = append(m.others, m.food)
	}
	m.food = next
	return described
}

// refined joins a food with earlier words that belong to its name though they
// do not touch it: "ground lean beef". The words before a measure belong to
// the measure, so "1 tsp pepper" is not "1 pepper".
func (rd *Reader) refined(tokens []token, before []piece, food piece) *Food {
	at, measured := food.at, false
	for _, p := range slices.Backward(before) {
		if measured && p.role != roleMeasure {
			continue
		}
		measured = measured || p.role == roleMeasure
		if longer := rd.extend(at, tokens[p.from:p.to]); rd.terms[longer].food != nil {
			at = longer
		}
	}
	return rd.foodOf(at, tokens[food.to-1])
}

// inverted reads "leg of lamb" as "lamb leg", where that names a food.
func (rd *Reader) inverted(tokens []token, pieces []piece, head *Food) *Food {
	name := pieces[len(pieces)-1]
	for i := 1; i < len(pieces); i++ {
		part := pieces[i-1]
		alone := part.from == 0 || !tokens[part.from-1].is(language.And) // not "zest and juice of"
		if alone && tokens[pieces[i].from].is(language.Of) && (part.role == rolePart || part.role == roleLeading) {
			if f := rd.terms[rd.extend(part.at, tokens[name.from:name.to])].food; f != nil {
				return f
			}
		}
	}
	return head
}

// modified applies the segment's words such as "breaded" and "gluten-free".
func (rd *Reader) modified(c content, s segment) content {
	for _, p := range s.pieces {
		c |= rd.terms[p.at].adds
	}
	lifts := rd.promised(s)
	return (c | (c & lifts).replacements()) &^ lifts
}
