package operator

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/store/sitekey"
)

// CopiesPerPage is how many copies one look-up gives.
const CopiesPerPage = 50

// Copy is a shared copy, as the operator sees it.
type Copy struct {
	ID       string    `json:"id" doc:"The recipe's id."`
	Title    string    `json:"title" doc:"Its title."`
	URL      string    `json:"url" doc:"Its page."`
	ServedAt time.Time `json:"served_at" doc:"When it was last served, to the hour."`
	HiddenBy string    `json:"hidden_by,omitempty" doc:"The domain or recipe id under which it is hidden."`
}

// Copies is one page of a look-up.
type Copies struct {
	Copies []Copy `json:"copies" doc:"Up to 50."`
	Total  int    `json:"total" doc:"How many there are on all pages."`
	Site   string `json:"site,omitempty" doc:"The domain, when q was taken for one."`
}

// LookUp finds copies by a recipe's id, a page's address, a domain, or else the words of a title. Pages count from 1.
func (c *Console) LookUp(typed string, page int) Copies {
	copies, offset := c.Store.Copies, (page-1)*CopiesPerPage
	found := Copies{Copies: []Copy{}}
	var entries []*cache.Entry
	if name, isRecipe, err := nameOf(typed); err == nil && !isRecipe && !strings.Contains(strings.TrimSpace(typed), " ") {
		found.Site, found.Total = name, copies.CountCopies(name, nil)
		entries = copies.PageOfEntries(name, offset, CopiesPerPage)
	} else {
		entries = c.matching(strings.TrimSpace(typed))
		found.Total = len(entries)
		entries = entries[min(offset, len(entries)):min(offset+CopiesPerPage, len(entries))]
	}
	for _, entry := range entries {
		one := Copy{ID: entry.ID, Title: entry.Title, URL: entry.URL, ServedAt: entry.ServedAt}
		if hidden := copies.HiddenBy(entry.URL); hidden != nil {
			one.HiddenBy = hidden.Name()
		}
		found.Copies = append(found.Copies, one)
	}
	return found
}

func (c *Console) matching(typed string) []*cache.Entry {
	copies := c.Store.Copies
	if entry := copies.Entry(strings.ToLower(typed)); entry != nil {
		return []*cache.Entry{entry}
	}
	var candidates []*cache.Entry
	var matches func(*cache.Entry) bool
	if page, domain, ok := readPage(typed); ok && namesPage(typed) {
		covers := sitekey.ListOf(page).Covers
		candidates, matches = copies.PageOfEntries(domain, 0, math.MaxInt), func(e *cache.Entry) bool { return covers(e.URL) }
	} else if words := strings.Fields(strings.ToLower(typed)); len(words) > 0 {
		candidates, matches = copies.Entries(), func(e *cache.Entry) bool { return hasAll(strings.ToLower(e.Title), words) }
	}
	found := slices.DeleteFunc(candidates, func(e *cache.Entry) bool { return !matches(e) })
	slices.SortFunc(found, func(a, b *cache.Entry) int { return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.URL, b.URL)) })
	return found
}

func hasAll(title string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(title, word) })
}
