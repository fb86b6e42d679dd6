// Package search turns a dish into candidate URLs by asking the operator's
// search providers. It takes nothing from a result but its URL and title, and stores none.
package search

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"larder/internal/recipe"
	"larder/internal/weburl"
)

// maxResults leaves room for results that are already known to be refused.
const maxResults = 20

// Query is what to look for.
type Query struct {
	// Text is such as "vegan chili". Providers add the word "recipe".
	Text string
	// Names are the dish's names, for providers that match locally.
	Names []string
	// OfFoods says that the names are foods, so that any dish which is named after them will do.
	OfFoods bool
	// Language is the two-letter code of the language that pages should be in. Empty means "en".
	Language string
	// RecipeWord is that language's word for "recipe". Empty means the English one.
	RecipeWord string
	// Country is the market to search, as ParseCountry gives it. A Chain sets it. Empty leaves it to the language.
	Country string
}

func (q Query) language() string { return cmp.Or(q.Language, "en") }

// Hit is one candidate page. Its title, if any, serves only to choose among the hits.
type Hit struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Untitled returns the hits of a provider that knows only addresses.
func Untitled(urls []string) (hits []Hit) {
	for _, u := range urls {
		hits = append(hits, Hit{URL: u})
	}
	return hits
}

// Results are the hits of one search, best first.
type Results struct {
	Hits []Hit
	// Incomplete says that some of the provider's engines did not answer,
	// so these hits do not show that there is no better page.
	Incomplete bool
}

// IncompleteMemory is how long a miss is remembered when it is Incomplete. An engine can
// stay suspended for days, so without any memory each request would cost a search.
const IncompleteMemory = 5 * time.Minute

// errIncomplete comes from a provider together with the hits that it did find or, with none, joined to its failure.
var errIncomplete = errors.New("some engines did not answer")

// Provider finds candidate pages.
//
// One that knows only a few sites also has a method Covers(q Query) bool,
// which says cheaply whether it could find the dish.
type Provider interface {
	// Name is a fixed label for logs and metrics.
	Name() string
	// Search returns hits, best first. No hits and no error means that there
	// truly are none. The Detail of a *recipe.Refusal may be shown to people.
	Search(ctx context.Context, q Query) ([]Hit, error)
}

type partialProvider interface {
	Covers(q Query) bool
}

// surveyor is a partialProvider whose Covers has to guess until it has read what its sites offer.
type surveyor interface {
	Unsurveyed() bool
	Survey(ctx context.Context, q Query)
}

// terms is what a web search is asked, or "" if Text holds no words.
func (q Query) terms() string {
	text, word := Clean(q.Text), cmp.Or(q.RecipeWord, "recipe")
	if text == "" || slices.Contains(strings.Fields(strings.ToLower(text)), strings.ToLower(word)) {
		return text
	}
	return text + " " + word
}

// failure is a search_failed refusal. Neither a provider's own words nor a
// request's URL belongs in it: they may repeat a key or what a person typed.
func failure(format string, args ...any) *recipe.Refusal {
	return recipe.Refuse(recipe.SearchFailed, format, args...)
}

// candidates returns the hits that have distinct web addresses, in order.
func candidates(results []Hit) (hits []Hit) {
	for _, r := range results {
		if u, err := url.Parse(r.URL); err == nil && weburl.IsWeb(u) && !slices.ContainsFunc(hits, func(h Hit) bool { return h.URL == r.URL }) {
			hits = append(hits, r)
			if len(hits) == maxResults {
				break
			}
		}
	}
	return hits
}
