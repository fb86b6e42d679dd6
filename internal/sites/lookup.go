package sites

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/food"
	"larder/internal/search"
)

const (
	maxResults = 20
	// maxJudged bounds the work for a name that thousands of addresses share.
	maxJudged = 400
)

// lookUp returns the pages whose addresses name the dish, best first.
func lookUp(q search.Query, indexes []*index) []string {
	// The whole query goes first, since it may ask for a variant such as "vegan chili".
	ranks := map[string]int{}
	for _, name := range append([]string{q.Text}, q.Names...) {
		words := food.Keywords(name)
		rank := 0
		if name != q.Text && !slices.Contains(q.Names, q.Text) {
			rank = 1
		}
		for _, x := range indexes {
			x.having(words, func(page string) {
				if _, known := ranks[page]; !known {
					ranks[page] = rank
				}
			})
		}
	}
	type hit struct {
		page         string
		rank, length int
	}
	hits := make([]hit, 0, len(ranks))
	for page, rank := range ranks {
		// The less that an address says besides the name, the surer it is the dish itself.
		trimmed := strings.TrimSuffix(page, "/")
		hits = append(hits, hit{page, rank, len(trimmed) - strings.LastIndexByte(trimmed, '/')})
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Or(a.rank-b.rank, a.length-b.length, strings.Compare(a.page, b.page)) })
	var pages []string
	for _, h := range hits[:min(len(hits), maxJudged)] {
		if isDish(q.Names, h.page) {
			if pages = append(pages, h.page); len(pages) == maxResults {
				break
			}
		}
	}
	return pages
}

func isDish(names []string, page string) bool {
	title := titleOf(page)
	return slices.ContainsFunc(names, func(name string) bool { return food.TitleMatches(name, title) })
}
