package sites

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"larder/internal/food"
)

// listSections hold lists of recipes, or pictures of them, under the dish's own name.
var listSections = strings.Fields("tag tags category categories collection collections topic topics author attachment web-stories gallery search")

// index finds the pages of one sitemap by the words of their addresses. It is never modified.
type index struct {
	pages  []string
	byWord map[string][]int32
}

func newIndex(pages []string) *index {
	x := &index{pages: pages, byWord: map[string][]int32{}}
	for i, page := range pages {
		for _, word := range food.TitleWords(titleOf(page)) {
			if postings := x.byWord[word]; len(postings) == 0 || postings[len(postings)-1] != int32(i) {
				x.byWord[word] = append(postings, int32(i))
			}
		}
	}
	return x
}

// having calls each for the pages whose address has all of the words.
func (x *index) having(words []string, each func(page string)) {
	if len(words) == 0 {
		return
	}
	rarest := slices.MinFunc(words, func(a, b string) int { return len(x.byWord[a]) - len(x.byWord[b]) })
	for _, i := range x.byWord[rarest] {
		lacks := func(word string) bool {
			_, found := slices.BinarySearch(x.byWord[word], i)
			return !found
		}
		if !slices.ContainsFunc(words, lacks) {
			each(x.pages[i])
		}
	}
}

// titleOf reads the last part of an address that has words, less its numbers, as a title.
func titleOf(page string) string {
	u, err := url.Parse(page)
	if err != nil {
		return ""
	}
	segments := strings.Split(strings.ToLower(u.Path), "/")
	for i, segment := range slices.Backward(segments) {
		words := strings.FieldsFunc(strings.TrimSuffix(segment, path.Ext(segment)), func(r rune) bool { return strings.ContainsRune("-_+, ", r) })
		words = slices.DeleteFunc(words, func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) })
		if title := strings.Join(words, " "); title != "" && title != "index" && title != "recipe" {
			if slices.ContainsFunc(segments[:i], func(section string) bool { return slices.Contains(listSections, section) }) {
				return ""
			}
			return title
		}
	}
	return ""
}
