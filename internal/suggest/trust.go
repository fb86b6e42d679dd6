package suggest

import (
	"slices"
	"strings"

	"larder/cache"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

// No person may choose what others are served. Anyone can send words, foods or filters so rare
// that the query leads to a page of their own. So a copy keeps the key of each query that found
// it, and the key says to whom that one page may be suggested:
//
//	chili                         a dish of the catalogue   to all
//	chili variant vegan           with one diet's word      to all
//	chili only as vegan leek free with other filters' words to cooks whose filters give the same words
//	of salmon+rice: salmon rice   composed of foods         to cooks who have those foods
//	typed 9f2c…                   a person's own words      to nobody
//
// Copies from formats 1 and 2 may have two more:
//
//	composed salmon rice          composed of foods         to cooks who have those foods
//	chili variant                 with unknown words        to nobody

// The marks of the kinds of key.
const (
	typedName        = "typed"
	typedIngredients = "ingredients"
	composedMark     = "of "
	plainVariantMark = " variant "
	ownVariantMark   = " only as "

	formerComposedMark = "composed "
	formerVariantMark  = " variant"
)

func isTyped(key string) bool {
	return strings.HasPrefix(key, typedName+" ") || strings.HasPrefix(key, typedIngredients+" ")
}

func composedKey(p rank.Prospect) string {
	ids := make([]string, len(p.Foods))
	for i, f := range p.Foods {
		ids[i] = f.ID
	}
	return composedMark + strings.Join(ids, "+") + ": " + spelling(p.Name)
}

// variantKey is that of a target's query with the words of the cook's filters before it.
func (r *run) variantKey(t *target) string {
	if r.cook.HasPlainVariant() {
		return t.key + plainVariantMark + r.variant()
	}
	return t.key + ownVariantMark + r.variant()
}

// trusts reports whether a copy may be suggested to this cook: it comes from a feed, or a query that Larder composed has found it.
func (r *run) trusts(entry *cache.Entry) bool {
	return entry.Agent == fetch.RoleFeeds || slices.ContainsFunc(entry.Dishes, r.trustsKey)
}

func (r *run) trustsKey(key string) bool {
	if _, variant, own := strings.Cut(key, ownVariantMark); isTyped(key) || own && variant != r.variant() {
		return false
	}
	if strings.HasSuffix(key, formerVariantMark) {
		return false
	}
	if query, former := strings.CutPrefix(key, formerComposedMark); former {
		return r.holdsFoodsOf(query)
	}
	composed, isComposed := strings.CutPrefix(key, composedMark)
	if !isComposed {
		return true
	}
	ids, _, _ := strings.Cut(composed, ":")
	for id := range strings.SplitSeq(ids, "+") {
		if f := food.ByID(id); f == nil || !r.cook.Holds(f) {
			return false
		}
	}
	return true
}

// holdsFoodsOf reports whether a query names foods, and the cook has them all.
func (r *run) holdsFoodsOf(query string) bool {
	named := slices.DeleteFunc(rank.SplitFoods(r.cook.Reader(), strings.Fields(query)), func(s rank.FoodSpan) bool { return s.Food == nil })
	return len(named) > 0 && !slices.ContainsFunc(named, func(s rank.FoodSpan) bool { return !r.cook.Holds(s.Food) })
}

// trusted says whether a recipe may be suggested to this cook, and names its publisher.
func (r *run) trusted(id string) (publisher string, ok bool) {
	entry := r.config.Copies.Entry(id)
	if entry == nil || !r.trusts(entry) {
		return "", false
	}
	return publisherOf(entry), true
}

// offered is trusted for a recipe that can be served now.
func (r *run) offered(id string) (publisher string, ok bool) {
	if r.saved.has(id) {
		return "", true
	}
	publisher, trusted := r.trusted(id)
	if trusted && r.config.Revalidator.Servable(id) {
		return publisher, true
	}
	r.leftOutOld = r.leftOutOld || trusted && r.awaitsCheck(id)
	return "", false
}

// publisherOf goes by the registrable domain, since anyone can have any number of hosts under one.
func publisherOf(entry *cache.Entry) string { return weburl.Registrable(entry.Host()) }
