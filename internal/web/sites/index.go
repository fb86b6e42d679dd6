package sites

import (
	"math"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"larder/internal/kitchen/dish"
)

// listSections hold lists of recipes, or pictures of them, under the dish's own name.
var listSections = strings.Fields("tag tags category categories collection collections topic topics author attachment web-stories gallery search")

// index finds the pages of one sitemap by the words of their addresses. It is never modified.
type index struct {
	pages  []string
	byWord map[string][]int32
	// slugLengths holds the length of each address's last part, so that ranking reads no address.
	slugLengths []uint8
}

func newIndex(pages []string) *index {
	x := &index{pages: pages, byWord: map[string][]int32{}, slugLengths: make([]uint8, len(pages))}
	for i, page := range pages {
		trimmed := strings.TrimSuffix(page, "/")
		x.slugLengths[i] = uint8(min(len(trimmed)-strings.LastIndexByte(trimmed, '/'), math.MaxUint8))
		for _, word := range dish.TitleWords(titleOf(page)) {
			if postings := x.byWord[word]; len(postings) == 0 || postings[len(postings)-1] != int32(i) {
				x.byWord[word] = append(postings, int32(i))
			}
		}
	}
	return x
}

// having calls each for the pages whose address has all of the words. It gives pointers, since most pages are never looked at.
func (x *index) having(words []string, each func(page *string, slugLength uint8)) {
	if len(words) == 0 {
		return
	}
	lists := make([][]int32, len(words))
	for k, word := range words {
		lists[k] = x.byWord[word]
	}
	slices.SortFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
candidates:
	for _, i := range lists[0] {
		for k := 1; k < len(lists); k++ {
			// The lists ascend, so what has been passed is not searched again.
			at, found := slices.BinarySearch(lists[k], i)
			lists[k] = lists[k][at:]
			if !found {
				continue candidates
			}
		}
		each(&x.pages[i], x.slugLengths[i])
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
