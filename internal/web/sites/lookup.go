package sites

import (
	"cmp"
	"maps"
	"slices"

	"larder/internal/kitchen/dish"
	"larder/internal/web/search"
)

const (
	maxResults = 20
	// maxJudged bounds the work for a name that thousands of addresses share.
	maxJudged = 400
)

// standing orders the addresses that have a name's words. Lower is better.
type standing struct {
	// rank puts the whole query first, since it may ask for a variant such as "vegan chili".
	rank int32
	// The less that an address says besides the name, the surer it is the dish itself.
	slugLength int32
}

// lookUp returns the pages whose addresses name the dish, best first.
func lookUp(q search.Query, indexes []*index) (pages []string) {
	hits, isDish := findHits(q, indexes), dish.English().TitleTest(q.Names...)
	judged := map[string]bool{}
	for _, at := range slices.SortedFunc(maps.Keys(hits), func(a, b standing) int {
		return int(cmp.Or(a.rank-b.rank, a.slugLength-b.slugLength))
	}) {
		slices.SortFunc(hits[at], func(a, b *string) int { return cmp.Compare(*a, *b) })
		for _, page := range hits[at] {
			if len(pages) == maxResults || len(judged) == maxJudged {
				return pages
			}
			if !judged[*page] && (q.OfFoods || isDish(titleOf(*page))) {
				pages = append(pages, *page)
			}
			judged[*page] = true
		}
	}
	return pages
}

func findHits(q search.Query, indexes []*index) map[standing][]*string {
	names := q.Names
	isVariant := !slices.Contains(names, q.Text)
	if isVariant {
		names = append([]string{q.Text}, names...)
	}
	hits := map[standing][]*string{}
	for i, name := range names {
		words, rank := dish.Keywords(name), int32(0)
		if isVariant && i > 0 {
			rank = 1
		}
		for _, x := range indexes {
			x.having(words, func(page *string, slugLength uint8) {
				at := standing{rank, int32(slugLength)}
				hits[at] = append(hits[at], page)
			})
		}
	}
	return hits
}
