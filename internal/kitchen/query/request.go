package query

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
)

// Request is a search as the API takes it.
type Request struct {
	// Text is what was typed. Literal takes all of it as title words.
	Text    string
	Literal bool

	Ingredients, Pantry []string
	Filters             rank.Filters

	Sort, Cursor string
	Limit        int
}

// Prepare returns the query that an index answers, and how Text was read, which is nil for a blank one.
// An error is a *rank.FieldError.
func (r Request) Prepare() (rank.Query, *Understood, error) {
	// NewSeeker reports a language that we lack.
	reader, _ := food.ParseLanguage(r.Filters.Language)
	reader = cmp.Or(reader, food.English())
	u := &Understood{Words: strings.TrimSpace(r.Text), Phrases: []Phrase{}}
	typed := u.Words != ""
	if typed && !r.Literal {
		u = Read(reader, r.Text)
	}
	cook, err := rank.NewSeeker(r.Pantry, slices.Concat(r.Ingredients, u.Ingredient), u.ruleOut(r.Filters))
	if err == nil {
		cook, err = cook.Wishing(u.wishes())
	}
	q := rank.Query{
		Text: u.Words, Cook: cook, Literal: r.Literal, Preferred: u.preferred, Leftover: u.leftover, Rewordings: u.rewordings,
		Sort: r.Sort, Cursor: r.Cursor, Limit: r.Limit,
	}
	if u.vague && q.Sort == "" {
		q.Sort = rank.Sorts[0]
	}
	if !typed {
		u = nil
	}
	return q, u, err
}

// rewordings returns the looser readings of the title words: their foods may be in the lines
// alone, and then a word at either end that we do not know may be missing.
func (r *reading) rewordings() (all []rank.Rewording) {
	things := r.titleThings()
	if len(things) == 0 || slices.ContainsFunc(r.tokens, func(t token) bool { return t.kept || t.role == name }) {
		return nil
	}
	head := r.headOf(things)
	if byUse := r.reworded(things, head); byUse.Foods != nil {
		all = append(all, byUse)
	}
	isExtra := func(t thing) bool { return !t.known() && t.From != head }
	core := things
	for len(core) > 0 && isExtra(core[0]) {
		core = core[1:]
	}
	for len(core) > 0 && isExtra(core[len(core)-1]) {
		core = core[:len(core)-1]
	}
	if len(core) > 0 && len(core) < len(things) {
		// "Harira soup" is not just any soup, while "Grandma's lasagna" is lasagna.
		if text := r.text(core[0].From, core[len(core)-1].To); len(core) > 1 || r.dishes.Named(text) != nil {
			all = append(all, r.reworded(core, head))
		}
	}
	return all
}

// headOf returns the token at which the thing begins that says what the dish is, or -1 if the words are only foods.
func (r *reading) headOf(things []thing) int {
	isDish := r.hasDishBefore(len(r.tokens))
	if at := slices.IndexFunc(r.tokens, func(t token) bool { return t.role == with }); at > things[0].From {
		// The dish of "salmon with dill sauce" is salmon.
		things = slices.DeleteFunc(slices.Clone(things), func(t thing) bool { return t.From > at })
		isDish = true
	}
	head := things[len(things)-1]
	if r.foods.HeadFirst {
		head = things[0]
	}
	if isDish || !head.known() {
		return head.From
	}
	return -1
}

func (r *reading) reworded(things []thing, head int) (w rank.Rewording) {
	var words []string
	for _, t := range things {
		if t.Food != nil && t.From != head && !r.hasForm(accompaniment, t.To-1) {
			w.Foods = food.AddFoods(w.Foods, t.Food)
		} else {
			words = append(words, r.text(t.From, t.To))
		}
	}
	w.Text = strings.Join(words, " ")
	return w
}
