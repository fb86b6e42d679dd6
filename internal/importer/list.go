package importer

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/query"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	"larder/internal/store/sitekey"
)

// List is one page of a person's recipes.
type List struct {
	Recipes      []Saved               `json:"recipes" doc:"A page of the person's saved recipes."`
	NextCursor   string                `json:"next_cursor,omitempty" doc:"Absent on the last page."`
	Understood   *query.Understood     `json:"understood,omitempty" doc:"How q was read. Absent without q."`
	Unrecognised []pantry.Unrecognised `json:"unrecognised,omitempty" doc:"The entries that name no food that Larder knows."`
}

var cursorForm = regexp.MustCompile(`^[0-9a-f]{40}$`)

// List returns a page of the user's recipes that match a search exactly, newest first. An empty search matches all.
func (i *Importer) List(ctx context.Context, user string, asked query.Request) (List, error) {
	if asked.Cursor != "" && !cursorForm.MatchString(asked.Cursor) {
		return List{}, &rank.FieldError{Field: "cursor", Message: "expected the next_cursor of an earlier answer, or none"}
	}
	q, understood, err := asked.Prepare()
	if err != nil {
		return List{}, err
	}
	list := List{Recipes: []Saved{}, Understood: understood, Unrecognised: q.Cook.Unrecognised()}
	// One more than the page shows whether there is another.
	var records []imports.Import
	if understood == nil && !q.Cook.Selects() {
		records, err = i.config.Imports.After(ctx, user, asked.Cursor, asked.Limit+1)
	} else {
		records, err = i.search(ctx, user, q)
	}
	if len(records) > asked.Limit {
		records = records[:asked.Limit]
		list.NextCursor = records[asked.Limit-1].Position()
	}
	for _, record := range records {
		if err := ctx.Err(); err != nil {
			return List{}, err
		}
		list.Recipes = append(list.Recipes, present(record))
	}
	return list, err
}

// search returns one more than a page. If the imports change while it looks, it looks
// again, so that what it returns is the version that passed the filters.
func (i *Importer) search(ctx context.Context, user string, q rank.Query) ([]imports.Import, error) {
	for {
		shelf, err := i.Shelf(ctx, user)
		if err != nil {
			return nil, err
		}
		ids, err := shelf.find(q)
		if err != nil {
			return nil, err
		}
		records, err := i.config.Imports.Some(ctx, user, ids)
		if err != nil {
			return nil, err
		}
		revision, err := i.config.Imports.Revision(ctx, user)
		if err != nil || len(records) == 0 || revision == shelf.revision {
			return records, err
		}
	}
}

// find returns the ids of what /v1/search would find and, since people recall their own recipes
// by anything in them, of what has the words among its lines or in its publisher's name.
func (s *Shelf) find(q rank.Query) (ids []string, err error) {
	titled, err := s.exactly(q)
	if err != nil {
		return nil, err
	}
	anyTitle := rank.Query{Cook: q.Cook}
	passing, err := s.exactly(anyTitle)
	if err != nil {
		return nil, err
	}
	// A food may be named in the cook's language or in the recipe's own.
	typed := map[*food.Reader]typedWords{}
	for _, e := range s.entries {
		if _, read := typed[e.reader]; !read {
			typed[e.reader] = readTyped(q.Cook.Reader(), cmp.Or(e.reader, q.Cook.Reader()), q.Text)
		}
		// An import without ingredients can show no filter that it passes.
		passes := passing[e.ID] || !q.Cook.Selects()
		onPage := e.Position > q.Cursor && len(ids) <= q.Limit
		if onPage && (titled[e.ID] || passes && e.have(typed[e.reader], q.Literal)) {
			ids = append(ids, e.ID)
		}
	}
	return ids, nil
}

func (s *Shelf) exactly(q rank.Query) (map[string]bool, error) {
	q.Sort, q.Cursor, q.Limit, q.AnyLanguage = rank.Sorts[0], "", len(s.entries), true
	hits, _, err := s.Index.Search(q, nil)
	ids := make(map[string]bool, len(hits))
	for _, hit := range hits {
		ids[hit.ID] = hit.Near == nil
	}
	return ids, err
}

// words is what an import can be recalled by. Each word has a blank before and after it.
type words struct {
	title, publisher, lines string
	reader                  *food.Reader
	// foods has all that its ingredients count as, so that "cheese" finds cheddar.
	foods []*food.Food
}

func (w *words) size() int { return len(w.title) + len(w.publisher) + len(w.lines) + 8*len(w.foods) }

func wordsOf(r *recipe.Recipe) words {
	spaced := func(words []string) string {
		slices.Sort(words)
		return " " + strings.Join(slices.Compact(words), " ") + " "
	}
	var inLines []string
	var foods []*food.Food
	for i, line := range parse.Of(r).Lines {
		inLines = append(inLines, food.Words(r.Ingredients[i].Text)...)
		for _, need := range line.Needs {
			for _, f := range need.AnyOf {
				foods = food.AddFoods(foods, food.Satisfies(f)...)
			}
		}
	}
	// An app shows the host's name where a page names no publisher.
	return words{spaced(food.Words(r.Title)), spaced(food.Words(r.Source.Publisher + " " + sitekey.Host(r.Source.URL))), spaced(inLines), parse.Of(r).Reader, foods}
}

// typedWord is a word of a search, and the food that it names, if any.
type typedWord struct {
	text string
	food *food.Food
}

// typedWords is a search's words, as a whole and one by one.
type typedWords struct {
	whole *food.Food
	each  []typedWord
}

func readTyped(cooks, recipes *food.Reader, text string) typedWords {
	named := func(name string) *food.Food { return cmp.Or(cooks.Named(name), recipes.Named(name), food.Named(name)) }
	typed := typedWords{whole: named(text)}
	for _, word := range dish.Keywords(text) {
		typed.each = append(typed.each, typedWord{word, named(word)})
	}
	return typed
}

func (w *words) have(typed typedWords, inTitleOnly bool) bool {
	if !inTitleOnly && slices.Contains(w.foods, typed.whole) {
		return true
	}
	for _, word := range typed.each {
		if !strings.Contains(w.title, " "+word.text) && (inTitleOnly || !w.haveElsewhere(word)) {
			return false
		}
	}
	return len(typed.each) > 0
}

func (w *words) haveElsewhere(word typedWord) bool {
	inLines := " " + word.text
	if word.food != nil {
		// A food's name is no beginning, or "pea" would find all that have peanuts.
		inLines += " "
	}
	return strings.Contains(w.publisher, " "+word.text) || strings.Contains(w.lines, inLines) || slices.Contains(w.foods, word.food)
}
