// Package rank ranks recipes by what a cook has, applies the cook's filters,
// indexes stored copies, and says which dishes are worth a search.
package rank

import (
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/recipe"
)

// FieldError is a fault in what was asked. Field is the API's name for it.
type FieldError struct{ Field, Message string }

func (e *FieldError) Error() string { return e.Field + ": " + e.Message }

// Cook is one request's pantry and filters. It is immutable.
type Cook struct {
	limits
	*pantry.Stock
	reader *food.Reader
	// strangeHeads holds the last words of unrecognised entries, and heads those of all.
	strangeHeads, heads headSet

	roles *roles
	// worths go by entry.
	worths       []int
	mostWorth    int
	hasLeftovers bool
	reach        reach
	// leading counts the entries that lead. substantial says that one is more than a seasoning.
	leading              int
	seeking, substantial bool
	wantsDinner          bool
}

// NewCook reads a pantry and filters as a person types them. The useFirst foods
// count as in the pantry. An error is a *FieldError.
func NewCook(have, useFirst []string, f Filters) (*Cook, error) {
	return newCook(pantry.Typed{Have: have, Special: useFirst, As: pantry.Leads}, f)
}

// mostLeadingIngredients is where a search's ingredients stop being a wish for one dish, and become a pantry.
const mostLeadingIngredients = 3

// NewSeeker is NewCook for a search, whose results use at least one of the ingredients, if there are any.
func NewSeeker(have, ingredients []string, f Filters) (*Cook, error) {
	ingredients = slices.DeleteFunc(slices.Clone(ingredients), func(text string) bool { return strings.TrimSpace(text) == "" })
	as := pantry.Sought
	if len(ingredients) <= mostLeadingIngredients {
		as = pantry.Leads
	}
	c, err := newCook(pantry.Typed{Have: have, Special: ingredients, As: as, AnyKind: true}, f)
	if err == nil {
		c.seeking = len(ingredients) > 0
	}
	return c, err
}

func newCook(typed pantry.Typed, f Filters) (*Cook, error) {
	if n := len(typed.Have) + len(typed.Special); n > pantry.MostEntries {
		return nil, &FieldError{"pantry", fmt.Sprintf("%d entries are too many", n)}
	}
	reader, err := readerNamed(f.Language)
	if err != nil {
		return nil, err
	}
	typed.Staples = f.Staples
	stock := pantry.NewStock(reader, typed)
	c := &Cook{Stock: stock, roles: theRoles(), reader: reader, worths: make([]int, len(stock.Entries))}
	if err := c.setLimits(f); err != nil {
		return nil, err
	}
	c.AddSwaps(c.allows)
	worth := 0
	for i := range c.Entries {
		e := &c.Entries[i]
		c.noteHead(e.Entry)
		c.hasLeftovers = c.hasLeftovers || e.Leftover
		c.worths[i] = c.roles.worthOf(e)
		worth, c.mostWorth = worth+c.worths[i], max(c.mostWorth, c.worths[i])
		c.leading, c.substantial = c.leading+oneIf(e.Standing == pantry.Leads), c.substantial || c.isSubstantial(e)
	}
	c.reach = reachOf(c.size(), worth)
	for _, e := range c.Staples {
		c.noteHead(e)
	}
	return c, nil
}

// isSubstantial reports whether an entry is more than a seasoning.
func (c *Cook) isSubstantial(e *pantry.Stocked) bool {
	return e.Food == nil || c.roles.of[e.Food.Index].role != seasoning
}

func (c *Cook) noteHead(e pantry.Entry) {
	if len(e.Words) == 0 {
		return
	}
	head := headOf(e.Words[len(e.Words)-1])
	c.heads.add(head)
	if e.Food == nil {
		c.strangeHeads.add(head)
	}
}

// byWorth returns the entries, the one of most worth first.
func (c *Cook) byWorth() []pantry.Source {
	sources := make([]pantry.Source, c.size())
	for i := range sources {
		sources[i] = pantry.FromEntry(i)
	}
	slices.SortStableFunc(sources, func(a, b pantry.Source) int { return c.worths[b.Entry()] - c.worths[a.Entry()] })
	return sources
}

func (c *Cook) size() int { return len(c.Entries) }

// Key is equal for cooks with the same foods and filters, however they typed them.
func (c *Cook) Key() string { return c.Stock.Key() + c.filterKey + " for " + c.reader.Code }

// Load reads the vocabulary and the catalogue now, so that the first requests do not wait for them.
func Load() {
	theRoles()
	everydayOrder()
	containing()
	satisfiedBy()
	bareList()
	pantry.Load()
	// What describes a copy has tables of its own.
	first := dish.All()[0]
	ProfileOf(&recipe.Recipe{Card: recipe.Card{Title: first.Name}, Ingredients: []recipe.Ingredient{{Text: "1 ml " + first.Core[0].Name}}})
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func countOf[T any](all []T, counts func(T) bool) (n int) {
	for _, each := range all {
		n += oneIf(counts(each))
	}
	return n
}

// Selects reports whether the cook has a filter, or seeks an ingredient.
func (c *Cook) Selects() bool { return c.seeking || c.filterKey != "" }
