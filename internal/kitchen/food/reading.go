package food

import (
	"slices"
)

// stage is how far into a line the reader has come.
type stage uint8

const (
	naming       stage = iota // the foods that the line asks for
	listing                   // after a comma: more foods, or preparation
	accompanying              // after "with" or "in"
	remarking                 // a comment whose foods count only towards what is ruled out
	ignoring                  // a comment whose foods do not count
)

// reading is what the segments of a line add up to.
type reading struct {
	needs    []Need
	also     []*Food
	content  content
	doubtful bool
	guessed  bool
	doubts   Tags

	stage    stage
	first    int  // the segment of the first food
	taken    int  // the last segment that gave a food
	listed   bool // foods follow each other with commas
	swapping bool
	examples bool // kinds of the first food are being listed
}

func (rd *Reader) readSegments(tokens []token, all []segment) reading {
	var r reading
	bracketed := false // brackets come last
	for i, s := range all {
		r.advance(s.joiner)
		bracketed = bracketed || s.joiner == roleOpen
		if s.joiner != roleComma && s.joiner != roleOr && s.joiner != roleAnd {
			r.examples = len(r.needs) > 0 && s.joiner == roleRemark && rd.terms[s.joinedBy].cues&cueExample != 0
		}
		if len(s.pieces) == 0 || r.stage == ignoring {
			continue
		}
		if len(r.needs) == 1 && i == r.first+1 {
			if f := rd.narrowed(tokens, all, i, r.needs[0].AnyOf[0]); f != nil {
				if i == len(all)-1 && r.first == 0 && len(r.also) == 0 {
					// Nothing else is said, so "stock (vegetable)" is no longer vague.
					r.content = 0
				}
				r.needs[0].AnyOf[0] = f
				r.content |= rd.modified(f.content(), all[r.first])
				continue
			}
		}
		m, joiner := rd.mention(tokens, s), joinerOf(all, i)
		if kind := rd.example(tokens, s, all[r.first], &r); kind != nil {
			m = mention{food: kind, content: rd.modified(kind.content(), s)}
		} else if shared, ok := rd.sharedName(tokens, all, i, m); ok {
			m = shared
		} else if len(r.needs) > 0 {
			m = rd.lookBack(tokens, s, all[r.first], m, joiner)
		}
		r.content |= m.content
		if r.stage == naming || s.joiner == roleWith && !bracketed {
			r.guessed, r.doubts = r.guessed || m.guessed, r.doubts|m.doubts
		}
		if m.doubtful && len(r.needs) > 0 && rd.endsInStrangeFood(tokens, s) {
			r.guessed, r.doubts = true, r.doubts|r.hiddenByStranger(tokens, s, bracketed)
		}
		r.also = addFoods(r.also, m.others...)
		r.doubtful = r.doubtful || r.spoiltBy(m, s, tokens, joinerAfter(all, i))
		switch {
		case m.food == nil:
		case rd.wants(&r, m, all, i):
			r.take(m.food, joiner, i)
		default:
			r.also = addFoods(r.also, m.food)
		}
	}
	return r
}

// hiddenByStranger returns what the unknown word that ends a segment may rule out. Among
// examples, or with a capital in brackets, it is a kind of the line's food: "kale (Siberian)".
func (r *reading) hiddenByStranger(tokens []token, s segment, bracketed bool) Tags {
	if r.examples || bracketed && s.joiner != roleWith && tokens[s.last().from].capital {
		return r.needs[0].AnyOf[0].hiddenByKind(tokens)
	}
	return anything
}

func (r *reading) advance(joiner role) {
	switch {
	case len(r.needs) == 0:
		// Nothing can be a comment before there is a food to comment on.
	case joiner == rolePurpose && !r.swapping:
		r.stage = ignoring
	case joiner == roleWith && r.stage == naming:
		r.stage = accompanying
	case (joiner == roleComma || joiner == roleColon) && r.stage <= listing:
		r.stage = listing
	case (joiner == roleOr || joiner == roleAnd) && r.stage != ignoring:
	default:
		r.stage, r.swapping = remarking, r.swapping || joiner == roleSwap
	}
}

// joinerOf returns what joins a segment to the one before. A comma in a list
// means what the list's last conjunction does.
func joinerOf(all []segment, i int) role {
	if all[i].joiner == roleComma && joinerAfter(all, i) == roleOr {
		return roleOr
	}
	return all[i].joiner
}

// joinerAfter returns the first joiner after a segment that is not a comma.
func joinerAfter(all []segment, i int) role {
	for _, s := range all[i+1:] {
		if s.joiner != roleComma {
			return s.joiner
		}
	}
	return roleComma
}

// spoiltBy reports whether a segment leaves it unclear what the line asks for.
func (r *reading) spoiltBy(m mention, s segment, tokens []token, next role) bool {
	last := s.last()
	switch {
	case !m.doubtful:
		return false
	case r.stage == naming && m.food == nil && len(r.needs) == 0:
		// "Fuji or Gala apples" and "Sauce: 1 cup milk" still name their food.
		variety := (next == roleOr || next == roleAnd) && last.role == roleUnknown && tokens[last.from].capital
		return !variety && (next != roleColon || last.role != roleLabel)
	case r.stage == naming && m.food == nil:
		return last.role != rolePart
	case r.stage == listing:
		return r.listed && last.role.unknown()
	case r.stage == accompanying:
		return last.role.unknown()
	}
	return r.stage == naming
}

// wants reports whether the line asks for a segment's food, or only speaks of it.
func (rd *Reader) wants(r *reading, m mention, all []segment, i int) bool {
	s := all[i]
	switch {
	case r.stage == naming:
		return true
	case m.doubtful || m.food.Is(r.needs[0].AnyOf[0]):
		return false
	case s.joiner == roleOr:
		return r.taken == i-1 || len(all[i-1].pieces) == 0
	case r.needs[0].AnyOf[0].Is(m.food) || rd.takesAfter(r.needs[0].AnyOf[0], s.last().at):
		// "Cheddar, grated cheese" and "garlic, 3 cloves" name one food.
		return false
	case r.stage != listing || r.taken < i-2 || r.taken < i-1 && len(all[i-1].pieces) > 0:
		return false
	}
	return len(s.pieces) == 1 || s.last().role == roleFood
}

func (r *reading) take(f *Food, joiner role, i int) {
	r.taken, r.listed = i, r.stage == listing
	switch n := len(r.needs); {
	case n == 0:
		r.first, r.needs = i, []Need{{AnyOf: []*Food{f}}}
	case joiner == roleOr:
		r.needs[n-1].AnyOf = addFoods(r.needs[n-1].AnyOf, f)
	case !slices.ContainsFunc(r.needs, func(n Need) bool { return slices.Contains(n.AnyOf, f) }):
		r.needs = append(r.needs, Need{AnyOf: []*Food{f}})
	}
}
