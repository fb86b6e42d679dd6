package rank

import (
	"fmt"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// stage is one part of a search's results. A recipe is in the first stage that has it.
type stage struct {
	cook *Cook
	// name is nil where any title will do.
	name *nameQuery
	// uses holds foods that the lines must have.
	uses []*food.Food
	// exact says that its recipes meet the whole search.
	exact bool
	// leftover asks for a line with a sought food that is cooked already.
	leftover bool
	// titles holds what name matches in each index, once a later stage has asked.
	titles map[*Index]map[*Profile]bool
}

func (st *stage) wants(p *Profile, fit Fit) bool {
	lacks := func(f *food.Food) bool { return !p.asksFor(pantry.Entry{Food: f}) }
	if st.exact {
		return st.cook.usesAllSought(fit) && (!st.leftover || slices.ContainsFunc(p.Wants, st.cook.seeksCooked))
	}
	return (fit.sought || !st.cook.seeking) && !slices.ContainsFunc(st.uses, lacks)
}

func (st *stage) has(x *Index, p *Profile) bool {
	if !st.titled(x, p) {
		return false
	}
	fit, passes := st.cook.Fit(p)
	return passes && st.wants(p, fit)
}

func (st *stage) titled(x *Index, p *Profile) bool {
	if st.name == nil {
		return true
	}
	if st.titles == nil {
		st.titles = map[*Index]map[*Profile]bool{}
	}
	if st.titles[x] == nil {
		matches := x.named(st.name)
		st.titles[x] = make(map[*Profile]bool, len(matches))
		for _, m := range matches {
			st.titles[x][m.profile] = true
		}
	}
	return st.titles[x][p]
}

func (c *Cook) seeksCooked(w want) bool {
	if !w.known() || w&promised != cooked || w.is(optional|mentioned) {
		return false
	}
	from := c.Sources[w.index()]
	return from.InPantry() && c.At(from).Standing != pantry.AtHand
}

// SeeksSeveral reports whether a search wants two or three ingredients together.
func (c *Cook) SeeksSeveral() bool { return c.seeking && c.leading > 1 }

// usesAllSought is content with one of a longer list of ingredients, which is a pantry.
func (c *Cook) usesAllSought(fit Fit) bool {
	return !c.seeking || fit.sought && (!c.SeeksSeveral() || fit.leading >= c.leading)
}

// addStages adds those that a search always has: the exact matches, and then the recipes
// that have only some of the ingredients, or a label in place of a word.
func (s *search) addStages() {
	if len(s.Preferred) > 0 && s.sortKey == nil {
		s.stages = append(s.stages, &stage{cook: s.Cook, name: s.name.withOneOf(s.Cook.reader, s.Preferred), exact: true})
	}
	if s.Leftover && s.Cook.seeking && s.sortKey == nil {
		s.stages = append(s.stages, &stage{cook: s.Cook, name: s.name, leftover: true, exact: true})
	}
	s.exact = &stage{cook: s.Cook, name: s.name, exact: true}
	s.stages = append(s.stages, s.exact)
	if s.Cook.SeeksSeveral() {
		s.stages = append(s.stages, &stage{cook: s.Cook, name: s.name})
	}
	if labelled := s.name.withLabels(); labelled != nil && !s.Literal {
		s.stages = append(s.stages, &stage{cook: s.Cook, name: labelled})
	}
}

// addNearStages adds ever looser ones, for a search with few exact matches. They loosen only title words
// and wishes: never a diet, an allergen, an exclusion, or a filter that was sent as a field.
func (s *search) addNearStages() {
	cook, reader := s.Cook, s.Cook.reader
	add := func(c *Cook, name *nameQuery) { s.stages = append(s.stages, &stage{cook: c, name: name}) }
	if claims := cook.claims(); claims != nil {
		// A "Keto Cheesecake" whose page gives no figures.
		add(cook.loosened(isUnstated, "max_minutes", "max_calories", "min_protein", "max_carbs"), s.name.withOneOf(reader, claims))
	}
	// Without words or foods, a looser filter would give just any recipe.
	if s.name == nil && !cook.seeking {
		return
	}
	loosen := func(excuse excuse, fields ...string) {
		if looser := cook.loosened(excuse, fields...); looser != cook {
			cook = looser
			add(cook, s.name)
		}
	}
	loosen(isUnstated, "max_minutes")
	s.addRewordings(cook)
	loosen(always, "equipment")
	if s.name != nil {
		loosen(always, "courses", "cuisines")
	}
}

func (s *search) addRewordings(cook *Cook) {
	for _, r := range s.Rewordings {
		// A "vegan beef stew" is a vegan stew.
		uses, name := slices.DeleteFunc(slices.Clone(r.Foods), cook.forbids), readName(cook.reader, r.Text)
		if name != nil {
			s.stages = append(s.stages, &stage{cook: cook, name: name, uses: uses})
			continue
		}
		if len(uses) > 1 {
			s.stages = append(s.stages, &stage{cook: cook, name: name.withOneOf(cook.reader, cook.namesOf(uses)), uses: uses})
		}
		if len(uses) > 0 {
			s.stages = append(s.stages, &stage{cook: cook.InOwnLanguage(), uses: uses})
		}
	}
}

func (c *Cook) namesOf(foods []*food.Food) (names []string) {
	for _, f := range foods {
		names = append(names, c.reader.Name(f))
	}
	return names
}

// Wishing returns the cook with further filters on courses, cuisines, figures and
// equipment, which near results of a search may miss. An error is a *FieldError.
func (c *Cook) Wishing(f Filters) (*Cook, error) {
	wishing := *c
	err := wishing.limitKind(f)
	for i := len(c.rules); i < len(wishing.rules); i++ {
		wishing.rules[i].wished = true
	}
	// These are far cheaper to judge than exclusions, so they go first, as they do when sent as fields.
	wishing.rules = slices.Concat(wishing.rules[len(c.rules):], c.rules)
	return &wishing, err
}

// excuse lets a recipe pass a rule that it fails.
type excuse func(*rule, *Profile) bool

// isUnstated excuses a recipe whose page does not give the figure, and never one that is known to be beyond it.
func isUnstated(r *rule, p *Profile) bool { return r.unstated(p) }
func always(*rule, *Profile) bool         { return true }

// loosened returns the cook with an excuse for its wishes in some fields, or the same cook if it has none of them.
func (c *Cook) loosened(excuse excuse, fields ...string) *Cook {
	looser, changed := *c, false
	looser.rules = slices.Clone(c.rules)
	for i := range c.rules {
		if r := &c.rules[i]; r.wished && slices.Contains(fields, r.field) {
			looser.rules[i], changed = rule{admits: func(p *Profile) bool { return excuse(r, p) || r.admits(p) }}, true
		}
	}
	if !changed {
		return c
	}
	return &looser
}

// claims returns the words by which a title promises one of the figures that are wished for.
func (c *Cook) claims() (words []string) {
	const step, mostTitled = 5, 60
	for _, r := range c.rules {
		if !r.wished || r.unstated == nil {
			continue
		}
		words = append(words, c.searchWord(r.styleWord))
		switch r.field {
		case "max_carbs":
			words = append(words, c.searchWord("keto"))
		case "max_calories":
			words = append(words, c.searchWord("low calorie"))
		case "max_minutes":
			for n := step; n <= min(r.limit, mostTitled); n += step {
				words = append(words, fmt.Sprint(n, " ", c.searchWord("minutes")))
			}
		}
	}
	return words
}
