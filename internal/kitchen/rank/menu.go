package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
)

// Menu chooses the recipes of one answer: those that fit best, while they stay varied.
type Menu struct {
	index  *Index
	cook   *Cook
	places int
	skip   Skipped
	// offered says whether a copy may be suggested, and who published it.
	offered func(id string) (publisher string, ok bool)

	chosen, shortlist []option
	refused           []string
}

// option is a copy with what makes it like another.
type option struct {
	Hit
	publisher, family string
	base              *food.Food
}

func (o *option) isMain() bool { return o.Profile.Courses&dish.Main != 0 }

// NewMenu returns a menu of so many places. Call Look before Next.
func (x *Index) NewMenu(c *Cook, places int, skip Skipped, offered func(id string) (publisher string, ok bool)) *Menu {
	return &Menu{index: x, cook: c, places: places, skip: skip, offered: offered}
}

// Where dinners are wanted, at most mostBeside places go to other courses while there is a main to be had.
const mostBeside = 2

// The lengths of the shortlist, which leave room for variety.
const (
	shortlisted       = 24
	shortlistedBeside = 6
)

// Look ranks the copies that the index holds now.
func (m *Menu) Look() {
	m.shortlist = m.shortlist[:0]
	isMain := func(p *Profile) bool { return p.Courses&dish.Main != 0 || !m.cook.wantsDinner }
	if m.list(shortlisted, isMain); m.cook.wantsDinner {
		m.list(shortlistedBeside, func(p *Profile) bool { return !isMain(p) })
	}
}

// list adds the best copies of a kind to the shortlist, none of them like another.
func (m *Menu) list(length int, ofKind func(*Profile) bool) {
	wanted := func(p *Profile, fit Fit) bool { return ofKind(p) && m.wants(p, fit) }
	for hit := range m.index.ranked(order{cook: m.cook, wanted: wanted}, position{}, 2*length) {
		repeats := func(o option) bool { return sameDish(o.Profile, hit.Profile) }
		if slices.ContainsFunc(m.chosen, repeats) || slices.ContainsFunc(m.shortlist, repeats) || slices.Contains(m.refused, hit.ID) {
			continue
		}
		if publisher, ok := m.offered(hit.ID); ok {
			m.shortlist = append(m.shortlist, option{hit, publisher, familyOf(hit.Profile), baseOf(hit.Profile)})
			if length--; length == 0 {
				return
			}
		}
	}
}

func (m *Menu) wants(p *Profile, fit Fit) bool {
	return !p.Stub && m.cook.Related(fit) && !m.skip.has(p)
}

// Suits reports whether a recipe would settle a place, variety aside. It is safe to call from any goroutine.
func (m *Menu) Suits(p *Profile, mainsOnly bool) bool {
	fit, passes := m.cook.Fit(p)
	return passes && m.wants(p, fit) && m.cook.Good(fit) && (!mainsOnly || p.Courses&dish.Main != 0)
}

// Open returns how many places are open, and how many of those must go to a main course.
func (m *Menu) Open() (places, mains int) {
	if places = m.places - len(m.chosen); !m.cook.wantsDinner {
		return places, 0
	}
	return places, max(places-m.roomBeside(), 0)
}

func (m *Menu) roomBeside() int {
	room := mostBeside
	for i := range m.chosen {
		room -= oneIf(!m.chosen[i].isMain())
	}
	return max(room, 0)
}

// What likeness to each recipe already chosen adds to a recipe's cost, and how many of a kind are enough.
const (
	sameFamilyCost    = 10
	sameBaseCost      = 8
	samePublisherCost = 6
	mostOfFamily      = 2
	mostOfBase        = 3
)

// Next gives a place to the best of the shortlist, and returns it. With onlyGood it passes over
// what a fetch could improve on: a weak fit, one too many of a kind, or another course in a main's place.
func (m *Menu) Next(onlyGood bool) (Hit, bool) {
	if len(m.chosen) == m.places {
		return Hit{}, false
	}
	mainsOnly := m.cook.wantsDinner && m.roomBeside() == 0 &&
		(onlyGood || slices.ContainsFunc(m.shortlist, func(o option) bool { return o.isMain() }))
	best, bestRank := -1, uint64(0)
	for i := range m.shortlist {
		o := &m.shortlist[i]
		likeness, crowded := m.likeness(o)
		if mainsOnly && !o.isMain() || onlyGood && (crowded || !m.cook.Good(o.Fit)) {
			continue
		}
		if rank := o.rank + uint64(likeness)<<costAt; best < 0 || rank < bestRank {
			best, bestRank = i, rank
		}
	}
	if best < 0 {
		return Hit{}, false
	}
	m.chosen = append(m.chosen, m.shortlist[best])
	m.shortlist = slices.Delete(m.shortlist, best, best+1)
	return m.chosen[len(m.chosen)-1].Hit, true
}

func (m *Menu) likeness(o *option) (cost int, crowded bool) {
	var families, bases, publishers int
	for i := range m.chosen {
		other := &m.chosen[i]
		families += oneIf(o.family == other.family)
		bases += oneIf(o.base != nil && o.base == other.base)
		publishers += oneIf(o.publisher == other.publisher)
	}
	return families*sameFamilyCost + bases*sameBaseCost + publishers*samePublisherCost,
		families >= mostOfFamily || bases >= mostOfBase && !m.cook.steered()
}

// steered reports whether the cook has asked for certain foods, or has so few that one base must do.
func (c *Cook) steered() bool { return c.leading > 0 || len(c.require) > 0 || c.size() < fullSize }

// Refuse opens again the place of a copy that could not be served after all.
func (m *Menu) Refuse(id string) {
	m.chosen, m.refused = slices.DeleteFunc(m.chosen, func(o option) bool { return o.ID == id }), append(m.refused, id)
}

// familyOf takes a title outside the catalogue to end in what it is: "Smoky bean soup".
func familyOf(p *Profile) string {
	if d := p.Dish(); d != nil {
		return d.Family
	}
	return p.Title[strings.LastIndexByte(p.Title, ' ')+1:]
}

// sameDish reports whether two recipes are too alike for one answer.
func sameDish(a, b *Profile) bool {
	if a.Title == b.Title {
		return true
	}
	for _, d := range a.Dishes {
		if slices.Contains(b.Dishes, d) {
			return true
		}
	}
	// The foods alone do not tell: pancakes and Yorkshire pudding have the same.
	return a.Size >= fullSize && b.Size >= fullSize && shareAWord(a.Title, b.Title) && mostlyWithin(a, b) && mostlyWithin(b, a)
}

func shareAWord(a, b string) bool {
	for word := range strings.SplitSeq(a, " ") {
		for other := range strings.SplitSeq(b, " ") {
			if word == other {
				return true
			}
		}
	}
	return false
}

// mostlyWithin reports whether b has all but a sixth of a's foods, and all that a is named after.
func mostlyWithin(a, b *Profile) bool {
	spare := len(a.Wants) / 6
	for _, w := range a.Wants {
		if w.known() && slices.ContainsFunc(b.Wants, func(other want) bool { return other.food() == w.food() }) {
			continue
		}
		if spare--; spare < 0 || w.is(titled) {
			return false
		}
	}
	return true
}
