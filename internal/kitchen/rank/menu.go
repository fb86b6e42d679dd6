package rank

import (
	"slices"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// Wish is what a menu is chosen for, beside the cook's pantry and filters.
type Wish struct {
	Places int
	Skip   Skipped
	// Seed picks among recipes of about the same merit. Like holds the ids of recipes whose like come sooner.
	Seed string
	Like []string
	// Offered says whether a copy may be suggested, and who published it. The cook's own recipes have no publisher.
	Offered func(id string) (publisher string, ok bool)
	// Found returns the ids of the copies that a prospect's query has found.
	Found func(Prospect) []string
	// Saved, unless nil, holds the cook's own recipes.
	Saved *Index
}

// Menu chooses the recipes of one answer as a set: each next one is the best for what
// the others leave of the pantry, and differs from them in kind.
type Menu struct {
	// indexes has the shared one first.
	indexes []*Index
	cook    *Cook
	wish    Wish
	taste   taste
	shelves shelves

	chosen, listed []option
	// listsOthers says that the dinners have run out, and other courses are listed.
	listsOthers bool
	refused     []string
}

// option is a copy with what makes it like another.
type option struct {
	Hit
	publisher, family string
	// heart is what the dish is about, such as chicken or pasta, or nil.
	heart *food.Food
	// uses has the entries that it is made of.
	uses []pantry.Source
}

// NewMenu returns an empty menu. Call Look before Next.
func (x *Index) NewMenu(c *Cook, wish Wish) *Menu {
	m := &Menu{indexes: []*Index{x}, cook: c.forSuggestions(), wish: wish}
	if wish.Saved != nil {
		m.indexes = append(m.indexes, wish.Saved)
	}
	// The set as a whole uses up the use_first foods, so no recipe needs several.
	m.cook.reach.mostLeading = 1
	m.taste = m.tasteOf(wish.Seed, wish.Like)
	m.shelves.arrange(m.cook)
	return m
}

// Look ranks the copies that are held now.
func (m *Menu) Look() { m.listed, m.listsOthers = m.shortlist(true), !m.cook.wantsDinner }

func (m *Menu) wants(p *Profile, fit Fit) bool {
	return !p.Stub && (p.Foods > 1 || p.Size > 2 || m.cook.Empty()) && m.cook.related(fit) && !m.wish.Skip.has(p)
}

func (m *Menu) optionOf(hit Hit, publisher string) option {
	hit.Fit.rank = hit.rank
	o := option{Hit: hit, publisher: publisher, family: familyOf(hit.Profile), heart: heartOf(hit.Profile)}
	for _, u := range m.cook.match(hit.Profile, newMatched()).uses {
		if u.earns {
			o.uses = append(o.uses, u.from)
		}
	}
	return o
}

// Standard is what a recipe must be to get a place.
type Standard uint8

// The standards, the lowest first.
const (
	// AnyFit is the best that is left.
	AnyFit Standard = iota
	// GoodFit can be made tonight, and is not one too many of its kind or publisher.
	GoodFit
	// ReadyFit is good, and needs no shopping.
	ReadyFit
)

func (m *Menu) standardOf(fit Fit) Standard {
	switch {
	case !m.cook.Good(fit):
		return AnyFit
	case fit.ToBuy > 0 && m.cook.size() >= smallPantry:
		return GoodFit
	}
	return ReadyFit
}

// Improves returns a test of whether a recipe is new to the answer and leaves no more to hope for. Any goroutine may call the test.
func (m *Menu) Improves() func(*Profile) bool {
	known := m.outlook().good
	// One recipe does not make up for several weak places.
	oneWillDo := len(known) >= m.wish.Places-1
	return func(p *Profile) bool {
		fit, passes := m.cook.Fit(p)
		isReady := passes && m.wants(p, fit) && m.standardOf(fit) == ReadyFit
		suitsMeal := !m.cook.wantsDinner || p.Meal != noDinner
		return oneWillDo && isReady && suitsMeal && !slices.ContainsFunc(known, func(o option) bool { return sameDish(o.Profile, p) })
	}
}

// Open returns how many places are open.
func (m *Menu) Open() int { return m.wish.Places - len(m.chosen) }

// Next gives a place to the best of the shortlist that meets a standard, and returns it.
func (m *Menu) Next(least Standard) (Hit, bool) {
	if m.Open() == 0 {
		return Hit{}, false
	}
	next := m.pick(m.chosen, least)
	if next == nil && least == AnyFit && !m.listsOthers {
		m.listed, m.listsOthers = m.shortlist(false), true
		next = m.pick(m.chosen, least)
	}
	if next == nil {
		return Hit{}, false
	}
	m.chosen = append(m.chosen, *next)
	return next.Hit, true
}

// pick returns the option that adds most to those taken, or nil.
func (m *Menu) pick(taken []option, least Standard) (next *option) {
	var nextRank uint64
	var nextOver bool
	for i := range m.listed {
		o := &m.listed[i]
		cost, crowded := m.costBeside(taken, o)
		over := hasEnoughOf(taken, o.publisher)
		if least != AnyFit && (over || crowded || m.standardOf(o.Fit) < least) {
			continue
		}
		// Among the weak, the cost alone decides.
		rank := o.rank&^(1<<farAt) + uint64(cost)<<costAt
		noBetter := over && !nextOver || over == nextOver && rank >= nextRank
		if next != nil && noBetter {
			continue
		}
		if !slices.Contains(m.refused, o.ID) && !slices.ContainsFunc(taken, func(other option) bool { return sameDish(o.Profile, other.Profile) }) {
			next, nextRank, nextOver = o, rank, over
		}
	}
	return next
}

// MostOfPublisher is how many places one publisher has at most, while others can fill them.
const MostOfPublisher = 2

func hasEnoughOf(options []option, publisher string) bool {
	n := 0
	for i := range options {
		n += oneIf(options[i].publisher == publisher)
	}
	return publisher != "" && n >= MostOfPublisher
}

// What likeness to each recipe already taken adds to a recipe's cost, and how many of a kind are enough.
const (
	sameFamilyCost    = 14
	sameHeartCost     = 8
	samePublisherCost = 4
	alsoLightCost     = 2 * buyCost
	mostOfFamily      = 3
	mostOfHeart       = 3
	// A recipe costs this much unless it is the first to use a fresh food, which is worth a thing to buy.
	nothingFreshCost = shoppingCost + buyCost
)

// costBeside returns what a recipe's cost gains beside others, and whether it is one too many of its kind.
func (m *Menu) costBeside(taken []option, o *option) (cost int, crowded bool) {
	var families, hearts, publishers, lights int
	for i := range taken {
		families += oneIf(o.family == taken[i].family)
		hearts += oneIf(o.heart != nil && o.heart == taken[i].heart)
		lights += oneIf(o.Fit.light && taken[i].Fit.light)
		publishers += oneIf(o.publisher != "" && o.publisher == taken[i].publisher)
	}
	cost = families*sameFamilyCost + hearts*sameHeartCost + publishers*samePublisherCost + lights*alsoLightCost
	bringsFresh := false
	for _, from := range o.uses {
		worth := m.cook.worths[from.Entry()]
		if worth < leastWorth {
			continue
		}
		// Each dish that has the food already takes a third off its worth.
		times := timesUsed(taken, from)
		cost += worth * min(times, 3) / 3
		bringsFresh = bringsFresh || times == 0 && worth >= freshWorth
	}
	cost += nothingFreshCost * oneIf(!bringsFresh)
	return cost, !bringsFresh && (families >= mostOfFamily || hearts >= mostOfHeart && !m.cook.steered())
}

func timesUsed(options []option, from pantry.Source) (times int) {
	for i := range options {
		times += oneIf(slices.Contains(options[i].uses, from))
	}
	return times
}

// steered reports whether the cook has asked for certain foods or courses, or has so few foods that one must do.
func (c *Cook) steered() bool {
	return c.leading > 0 || len(c.require) > 0 || c.size() < smallPantry || c.courses&^dish.Main != 0
}

// Refuse opens again the place of a copy that could not be served after all.
func (m *Menu) Refuse(id string) {
	m.chosen, m.refused = slices.DeleteFunc(m.chosen, func(o option) bool { return o.ID == id }), append(m.refused, id)
}
