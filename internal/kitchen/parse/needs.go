package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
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
	also     []*food.Food
	content  food.Content
	doubtful bool
	guessed  bool
	doubts   food.Tags

	stage    stage
	first    int  // the segment of the first food
	taken    int  // the last segment that gave a food
	listed   bool // foods follow each other with commas
	swapping bool
	examples bool // kinds of the first food are being listed
}

func (rd reader) readSegments(tokens []food.Token, all []segment) reading {
	var r reading
	bracketed := false // brackets come last
	for i, s := range all {
		r.advance(s.joiner)
		bracketed = bracketed || s.joiner == food.RoleOpen
		if s.joiner != food.RoleComma && s.joiner != food.RoleOr && s.joiner != food.RoleAnd {
			r.examples = len(r.needs) > 0 && s.joiner == food.RoleRemark && rd.Senses[s.joinedBy].Hints&food.HintExample != 0
		}
		if len(s.pieces) == 0 || r.stage == ignoring || len(r.needs) == 0 && isNamedAgain(tokens, all[i:]) {
			continue
		}
		if len(r.needs) == 1 && i == r.first+1 {
			if f := rd.narrowed(tokens, all, i, r.needs[0].AnyOf[0]); f != nil {
				if i == len(all)-1 && r.first == 0 && len(r.also) == 0 {
					// Nothing else is said, so "stock (vegetable)" is no longer vague.
					r.content = 0
				}
				r.needs[0].AnyOf = f.Alone()
				r.content |= rd.modified(f.Content(), all[r.first])
				continue
			}
		}
		m, joiner := rd.mention(tokens, s), joinerOf(all, i)
		if kind := rd.example(tokens, s, all[r.first], &r); kind != nil {
			m = mention{food: kind, content: rd.modified(kind.Content(), s)}
		} else if shared, ok := rd.sharedName(tokens, all, i, m); ok {
			m = shared
		} else if len(r.needs) > 0 {
			m = rd.lookBack(tokens, s, all[r.first], m, joiner)
		}
		r.content |= m.content
		if r.stage == naming || s.joiner == food.RoleWith && !bracketed {
			r.guessed, r.doubts = r.guessed || m.guessed, r.doubts|m.doubts
		}
		if m.doubtful && len(r.needs) > 0 && rd.endsInStrangeFood(tokens, s) {
			r.guessed, r.doubts = true, r.doubts|r.hiddenByStranger(tokens, s, bracketed)
		}
		r.also = food.AddFoods(r.also, m.others...)
		r.doubtful = r.doubtful || r.spoiltBy(m, s, tokens, joinerAfter(all, i))
		switch {
		case m.food == nil:
		case rd.wants(&r, m, all, i):
			r.take(m.food, joiner, i)
		default:
			r.also = food.AddFoods(r.also, m.food)
		}
	}
	return r
}

// isNamedAgain finds the first segment of "Sauce (Hoisinsauce)": a word for any such thing, which the next names in full.
func isNamedAgain(tokens []food.Token, from []segment) bool {
	if len(from) < 2 || from[0].last().Role != food.RoleLabel || from[1].last().Role != food.RoleFood {
		return false
	}
	says := func(p food.Piece) bool { return p != from[0].last() && (p.Role.Unknown() || p.Role == food.RoleFood) }
	explains := from[1].joiner == food.RoleOpen || from[1].joiner == food.RoleComma
	return explains && !slices.ContainsFunc(from[0].pieces, says) && strings.HasSuffix(tokens[from[1].last().To-1].Text, tokens[from[0].last().To-1].Text)
}

// hiddenByStranger returns what the unknown word that ends a segment may rule out. Among
// examples, or with a capital in brackets, it is a kind of the line's food: "kale (Siberian)".
func (r *reading) hiddenByStranger(tokens []food.Token, s segment, bracketed bool) food.Tags {
	if r.examples || bracketed && s.joiner != food.RoleWith && tokens[s.last().From].Capital {
		return r.needs[0].AnyOf[0].HiddenByKind(looksRaw(tokens))
	}
	return food.Anything
}

func (r *reading) advance(joiner food.Role) {
	switch {
	case len(r.needs) == 0:
		// Nothing can be a comment before there is a food to comment on.
	case joiner == food.RolePurpose && !r.swapping:
		r.stage = ignoring
	case joiner == food.RoleWith && r.stage == naming:
		r.stage = accompanying
	case (joiner == food.RoleComma || joiner == food.RoleColon) && r.stage <= listing:
		r.stage = listing
	case (joiner == food.RoleOr || joiner == food.RoleAnd) && r.stage != ignoring:
	default:
		r.stage, r.swapping = remarking, r.swapping || joiner == food.RoleSwap
	}
}

// joinerOf returns what joins a segment to the one before. A comma in a list
// means what the list's last conjunction does, and after ", or" it gives further choices.
func joinerOf(all []segment, i int) food.Role {
	if all[i].joiner == food.RoleComma && joinerAfter(all, i) == food.RoleOr {
		return food.RoleOr
	}
	if all[i].joiner == food.RoleComma && joinerAfter(all, i) != food.RoleAnd {
		for i > 1 && all[i].joiner == food.RoleComma {
			i--
		}
		if all[i].joiner == food.RoleOr && len(all[i-1].pieces) == 0 {
			return food.RoleOr
		}
		return food.RoleComma
	}
	return all[i].joiner
}

// joinerAfter returns the first joiner after a segment that is not a comma.
func joinerAfter(all []segment, i int) food.Role {
	for _, s := range all[i+1:] {
		if s.joiner != food.RoleComma {
			return s.joiner
		}
	}
	return food.RoleComma
}

// spoiltBy reports whether a segment leaves it unclear what the line asks for.
func (r *reading) spoiltBy(m mention, s segment, tokens []food.Token, next food.Role) bool {
	last := s.last()
	switch {
	case !m.doubtful:
		return false
	case r.stage == naming && m.food == nil && len(r.needs) == 0:
		// "Fuji or Gala apples" and "Sauce: 1 cup milk" still name their food.
		variety := (next == food.RoleOr || next == food.RoleAnd) && last.Role == food.RoleUnknown && tokens[last.From].Capital
		return !variety && (next != food.RoleColon || last.Role != food.RoleLabel)
	case r.stage == naming && m.food == nil:
		return last.Role != food.RolePart
	case r.stage == listing:
		return r.listed && last.Role.Unknown()
	case r.stage == accompanying:
		return last.Role.Unknown()
	}
	return r.stage == naming
}

// wants reports whether the line asks for a segment's food, or only speaks of it.
func (rd reader) wants(r *reading, m mention, all []segment, i int) bool {
	s := all[i]
	switch {
	case r.stage == naming:
		return true
	case m.doubtful || m.food.Is(r.needs[0].AnyOf[0]):
		return false
	case s.joiner == food.RoleOr:
		return r.taken == i-1 || len(all[i-1].pieces) == 0
	case r.needs[0].AnyOf[0].Is(m.food) || rd.AddsNothingAfter(r.needs[0].AnyOf[0], s.last().At):
		// "Cheddar, grated cheese" and "garlic, 3 cloves" name one food.
		return false
	case r.stage != listing || r.taken < i-2 || r.taken < i-1 && len(all[i-1].pieces) > 0:
		return false
	}
	return len(s.pieces) == 1 || s.last().Role == food.RoleFood || r.listed && s.joiner == food.RoleAnd
}

func (r *reading) take(f *food.Food, joiner food.Role, i int) {
	r.taken, r.listed = i, r.stage == listing
	switch n := len(r.needs); {
	case n == 0:
		r.first, r.needs = i, []Need{{AnyOf: f.Alone()}}
	case joiner == food.RoleOr:
		r.needs[n-1].AnyOf = food.AddFoods(r.needs[n-1].AnyOf, f)
	case !slices.ContainsFunc(r.needs, func(n Need) bool { return slices.Contains(n.AnyOf, f) }):
		r.needs = append(r.needs, Need{AnyOf: f.Alone()})
	}
}
