// Package pantry ranks recipes by what a cook has, applies the cook's filters,
// indexes stored copies, and says which dishes are worth a search.
package pantry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
)

// FieldError is a fault in what was asked. Field is the API's name for it.
type FieldError struct{ Field, Message string }

func (e *FieldError) Error() string { return e.Field + ": " + e.Message }

// Unrecognised is an entry that is not in the vocabulary.
type Unrecognised struct {
	Entry      string   `json:"entry" doc:"The entry as it was typed."`
	DidYouMean []string `json:"did_you_mean" doc:"Up to three foods that it may be a slip for."`
}

// source says where a cook gets a food: one of these, the worst first, or an entry of Cook.stock.
type source uint16

const (
	nowhere source = iota
	// bySubstitute is a food that is missing, but that one in the pantry can stand in for.
	bySubstitute
	asStaple
	firstEntry
)

// mostFoods keeps every entry within a source's range.
const mostFoods = 10_000

func fromStock(i int) source    { return firstEntry + source(i) }
func (s source) inPantry() bool { return s >= firstEntry }

// standing is how much a recipe's use of an entry matters.
type standing uint8

const (
	atHand standing = iota
	sought          // a search's results use at least one of these
	leads           // and the more of these a recipe uses, the sooner it comes
)

// stocked is one distinct food of the pantry.
type stocked struct {
	food.Entry
	standing    standing
	substantial bool
}

// Cook is one request's pantry and filters. It is immutable.
type Cook struct {
	limits
	reader *food.Reader
	// stock is in an order of its own, so that the order of typing changes no result.
	stock []stocked
	// sources is by food.Food.Index.
	sources []source
	// supplied lists the foods whose source is not nowhere.
	supplied []*food.Food
	// staples is nil for the default ones.
	staples []food.Entry
	// strangeHeads holds the last words of unrecognised entries, and heads those of all.
	strangeHeads, heads headSet
	unrecognised        []string

	roles *roles
	reach reach
	// leading counts the entries that lead. substantial says that one is more than a seasoning.
	leading              int
	seeking, substantial bool
	wantsDinner          bool
}

// NewCook reads a pantry and filters as a person types them. The useFirst foods
// count as in the pantry. An error is a *FieldError.
func NewCook(pantry, useFirst []string, f Filters) (*Cook, error) {
	return newCook(pantry, useFirst, leads, f)
}

// mostLeadingIngredients is where a search's ingredients stop being a wish for one dish, and become a pantry.
const mostLeadingIngredients = 3

// NewSeeker is NewCook for a search, whose results use at least one of the ingredients, if there are any.
func NewSeeker(pantry, ingredients []string, f Filters) (*Cook, error) {
	ingredients = slices.DeleteFunc(slices.Clone(ingredients), func(text string) bool { return strings.TrimSpace(text) == "" })
	as := sought
	if len(ingredients) <= mostLeadingIngredients {
		as = leads
	}
	c, err := newCook(pantry, ingredients, as, f)
	if err == nil {
		c.seeking = len(ingredients) > 0
	}
	return c, err
}

func newCook(pantry, special []string, as standing, f Filters) (*Cook, error) {
	if n := len(pantry) + len(special); n > mostFoods {
		return nil, &FieldError{"pantry", fmt.Sprintf("%d entries are too many", n)}
	}
	reader, err := readerNamed(f.Language)
	if err != nil {
		return nil, err
	}
	c := &Cook{roles: theRoles(), reader: reader}
	c.addStock(pantry, atHand)
	c.addStock(special, as)
	c.sortStock()
	if err := c.setLimits(f); err != nil {
		return nil, err
	}
	c.reach = reachOf(len(c.stock))
	if c.Empty() && f.Staples == nil {
		c.sources, c.supplied = bareKitchen().sources, bareKitchen().supplied
		return c, nil
	}
	c.supply(f.Staples)
	return c, nil
}

// bareKitchen has the default staples and nothing else. Requests without a pantry share its tables.
var bareKitchen = sync.OnceValue(func() *Cook {
	c := &Cook{}
	c.supply(nil)
	return c
})

func (c *Cook) addStock(typed []string, as standing) {
	entries := c.read(typed)
	c.stock = slices.Grow(c.stock, len(entries))
	for _, e := range entries {
		c.stock = append(c.stock, stocked{e, as, e.Food == nil || c.roles.of[e.Food.Index] != seasoning})
	}
}

// read reads typed entries, and notes those that are not recognised.
func (c *Cook) read(typed []string) []food.Entry {
	if len(typed) == 0 {
		return nil
	}
	entries := c.reader.NewPantry(typed).Entries()
	for _, e := range entries {
		if e.Food == nil && !slices.Contains(c.unrecognised, e.Text) {
			c.unrecognised = append(c.unrecognised, e.Text)
		}
	}
	return entries
}

func compareEntries(a, b food.Entry) int {
	if a.Food != nil && b.Food != nil {
		return a.Food.Index - b.Food.Index
	}
	return cmp.Or(oneIf(a.Food == nil)-oneIf(b.Food == nil), slices.Compare(a.Words, b.Words))
}

// sortStock drops repeats, and puts the entries of higher standing first.
func (c *Cook) sortStock() {
	byStanding := func(a, b stocked) int { return cmp.Compare(b.standing, a.standing) }
	slices.SortFunc(c.stock, func(a, b stocked) int { return cmp.Or(compareEntries(a.Entry, b.Entry), byStanding(a, b)) })
	c.stock = slices.CompactFunc(c.stock, func(a, b stocked) bool { return compareEntries(a.Entry, b.Entry) == 0 })
	slices.SortStableFunc(c.stock, byStanding)
	for _, s := range c.stock {
		c.leading, c.substantial = c.leading+oneIf(s.standing == leads), c.substantial || s.substantial
	}
}

func (c *Cook) supply(typedStaples []string) {
	c.sources, c.supplied = make([]source, len(food.All())), make([]*food.Food, 0, 8*len(c.stock)+64)
	c.supplyStock()
	fromPantry := len(c.supplied)
	c.supplyStaples(typedStaples)
	for _, f := range c.supplied[:fromPantry] {
		if c.offers(f) {
			c.supplyAll(standsInFor()[f.Index], bySubstitute)
		}
	}
}

// supplyAll gives a source to those of the foods that have none yet.
func (c *Cook) supplyAll(foods []*food.Food, from source) {
	for _, f := range foods {
		if c.sources[f.Index] == nowhere {
			c.sources[f.Index], c.supplied = from, append(c.supplied, f)
		}
	}
}

// supplyStock gives each food the entry that serves it best: one of higher
// standing, then the food itself before a kind of it.
func (c *Cook) supplyStock() {
	for i, s := range c.stock {
		if c.noteHead(s.Entry); s.Food == nil {
			continue
		}
		c.supplyAll(food.Satisfies(s.Food), fromStock(i))
		if c.stocked(c.sources[s.Food.Index]).standing == s.standing {
			c.sources[s.Food.Index] = fromStock(i)
		}
	}
}

func (c *Cook) supplyStaples(typed []string) {
	if typed == nil {
		for _, staple := range food.Staples() {
			c.supplyAll(food.Satisfies(staple), asStaple)
		}
		return
	}
	c.staples = append([]food.Entry{}, c.read(typed)...)
	for _, e := range c.staples {
		if c.noteHead(e); e.Food != nil {
			c.supplyAll(food.Satisfies(e.Food), asStaple)
		}
	}
}

// standsInFor lists, by food.Food.Index, the foods that it is a substitute for.
var standsInFor = sync.OnceValue(func() [][]*food.Food { return inverse(food.Substitutes) })

// inverse lists, by food.Food.Index, the foods that are related to that one.
func inverse(related func(*food.Food) []*food.Food) [][]*food.Food {
	by := make([][]*food.Food, len(food.All()))
	for _, f := range food.All() {
		for _, other := range related(f) {
			by[other.Index] = append(by[other.Index], f)
		}
	}
	return by
}

func (c *Cook) noteHead(e food.Entry) {
	if len(e.Words) == 0 {
		return
	}
	head := headOf(e.Words[len(e.Words)-1])
	if c.heads.add(head); e.Food == nil {
		c.strangeHeads.add(head)
	}
}

func (c *Cook) stocked(from source) *stocked { return &c.stock[from-firstEntry] }
func (c *Cook) size() int                    { return len(c.stock) }

// Empty reports whether the pantry has no entries.
func (c *Cook) Empty() bool { return len(c.stock) == 0 }

// Unrecognised returns the entries of the pantry and the filters that are not
// in the vocabulary, with near spellings. It is never nil.
func (c *Cook) Unrecognised() []Unrecognised {
	all := make([]Unrecognised, len(c.unrecognised))
	for i, entry := range c.unrecognised {
		all[i] = Unrecognised{entry, c.reader.Near(entry)}
	}
	return all
}

// Key is equal for cooks with the same foods and filters, however they typed them.
func (c *Cook) Key() string {
	var key strings.Builder
	for _, s := range c.stock {
		fmt.Fprintf(&key, "%s %d,", idOf(s.Entry), s.standing)
	}
	if c.staples != nil {
		key.WriteString(" staples " + entriesKey(c.staples))
	}
	return key.String() + c.filterKey + c.languageKey()
}

func entriesKey(entries []food.Entry) string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = idOf(e)
	}
	slices.Sort(ids)
	return "[" + strings.Join(slices.Compact(ids), ",") + "]"
}

// Load reads the vocabulary and the catalogue now, so that the first requests do not wait for them.
func Load() {
	theRoles()
	everydayOrder()
	containing()
	standsInFor()
	bareKitchen()
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
