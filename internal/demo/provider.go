package demo

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"larder/internal/web/search"
)

// maxMatches is how many recipes a search by words lists, like one page of results.
const maxMatches = 10

// fillerWords say nothing about which recipe is wanted.
var fillerWords = []string{"a", "and", "the", "with", "of", "recipe", "recipes", "easy", "quick", "simple", "best", "homemade", "dinner"}

type provider struct{ samples []*sample }

// Provider returns a search provider over the sample sites. It also has the
// method Covers(q search.Query) bool, which tells whether a search would pay.
func (p *Publishers) Provider() search.Provider { return &provider{p.samples} }

func (*provider) Name() string { return "samples" }

// Covers reports whether a sample answers any of its names, be it a dish's or a query such as "salmon rice".
func (p *provider) Covers(q search.Query) bool {
	return slices.ContainsFunc(q.Names, func(name string) bool {
		wanted := terms(name)
		return slices.ContainsFunc(p.samples, func(r *sample) bool { return r.answers(wanted) })
	})
}

// answers reports whether the recipe holds all the terms, and one at least in its name.
func (r *sample) answers(wanted []string) bool {
	inName := func(term string) bool { return slices.Contains(r.nameTerms, term) }
	lacking := func(term string) bool { return !inName(term) && !slices.Contains(r.ingredientTerms, term) }
	return slices.ContainsFunc(wanted, inName) && !slices.ContainsFunc(wanted, lacking)
}

// Search lists the pages of the dish that the query names, and then those
// of the recipes that share most of its words.
func (p *provider) Search(ctx context.Context, q search.Query) ([]search.Hit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var urls []string
	named := p.named(q)
	for _, r := range named {
		for _, s := range r.sites {
			urls = append(urls, s.url(r.Path()))
		}
	}
	for _, r := range p.mentioning(terms(q.Text)) {
		if !slices.Contains(named, r) {
			urls = append(urls, r.homeURL())
		}
	}
	return search.Untitled(urls), nil
}

// named returns the versions of the query's dish: first a variant that the
// text asks for, then the usual one, then the others.
func (p *provider) named(q search.Query) []*sample {
	var found []*sample
	for _, name := range append([]string{q.Text}, q.Names...) {
		key := nameKey(name)
		for _, r := range p.samples {
			if slices.Contains(r.nameKeys, key) && !slices.Contains(found, r) {
				found = append(found, r)
			}
		}
	}
	asked := words(q.Text)
	rank := func(r *sample) int {
		switch {
		case slices.Contains(asked, r.Variant):
			return 0
		case r.Variant == "":
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b *sample) int { return cmp.Compare(rank(a), rank(b)) })
	return found
}

// mentioning ranks recipes by the terms that they hold. One in a recipe's name
// counts for a little more than one among its ingredients. Of equals, the popular come first.
func (p *provider) mentioning(wanted []string) []*sample {
	var found []*sample
	score := map[*sample]int{}
	for _, r := range p.samples {
		for _, term := range wanted {
			if slices.Contains(r.nameTerms, term) {
				score[r] += 3
			} else if slices.Contains(r.ingredientTerms, term) {
				score[r] += 2
			}
		}
		if score[r] > 0 {
			found = append(found, r)
		}
	}
	slices.SortStableFunc(found, func(a, b *sample) int { return cmp.Or(score[b]-score[a], b.votes()-a.votes()) })
	return found[:min(len(found), maxMatches)]
}

func nameKey(name string) string { return strings.Join(terms(name), " ") }

// terms returns the telling words of text, cut so that a plural equals its singular.
func terms(text string) []string {
	kept := slices.DeleteFunc(words(text), func(word string) bool { return slices.Contains(fillerWords, word) })
	for i, word := range kept {
		kept[i] = strings.TrimRight(word, "eisy")
	}
	return kept
}
