package importer

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"larder/budget"
	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

const (
	// maxFollowed is how many links of one description are followed.
	maxFollowed = 3
	// maxDescription and maxLeads bound the work on a hostile description. YouTube's hold 5,000 bytes.
	maxDescription = 20_000
	maxLeads       = 100
)

var (
	errSocial    = recipe.Refuse(recipe.NotFollowed, "This link leads to a social site or a shop.")
	errUnlikely  = recipe.Refuse(recipe.NotFollowed, "Only the %d likeliest links are followed.", maxFollowed)
	errPhoneOnly = recipe.Refuse(recipe.NotFollowed, "No link is followed from a page that was sent with the request.")
)

// Sites are named without their suffix, since most have one for each country.
var (
	socialAndShopSites = strings.Fields(`youtube youtu youtube-nocookie vimeo twitch instagram facebook fb messenger twitter x t threads bsky
		tiktok pinterest pin snapchat reddit linkedin discord telegram whatsapp wa linktr spotify soundcloud apple cameo
		patreon ko-fi buymeacoffee paypal gofundme kickstarter epidemicsound
		amazon amzn a ebay etsy walmart target aliexpress temu bookshop barnesandnoble myshopify teespring creator-spring
		redbubble spreadshirt gumroad geni liketk shopltk rstyle shopmy shareasale awin1`)
	shopWords = strings.Fields("shop store merch product products cart checkout")
)

// Link is the outcome of one link in a video's description.
type Link struct {
	URL        string        `json:"url" doc:"A link in the video's description."`
	Reason     recipe.Reason `json:"reason,omitempty" doc:"Absent when the link's recipe was saved."`
	Detail     string        `json:"detail,omitempty" doc:"The reason, as a sentence."`
	RetryAfter int           `json:"retry_after,omitempty" doc:"Seconds until a passing reason may have passed."`
}

type video struct{ title, description string }

// lead is a link, and how likely it is to be the video's recipe.
type lead struct {
	url        *url.URL
	likelihood int
}

func (l lead) report(err error) Link {
	refusal := recipe.AsRefusal(err)
	if refusal == nil {
		return Link{URL: l.url.String()}
	}
	return Link{l.url.String(), refusal.Reason, refusal.Detail, refusal.RetrySeconds()}
}

// readLeads returns the distinct links of a description, likeliest first.
func readLeads(v video, own *url.URL) (leads []lead) {
	text, read := v.description[:min(len(v.description), maxDescription)], 0
	for _, m := range mentions(text) {
		before, after := text[read:m.start], text[m.end:]
		read = m.end
		u, err := weburl.Typed(m.text)
		cutShort := strings.HasPrefix(after, "…") || strings.HasPrefix(after, "...")
		// Without a scheme, a path or "www." it may be two sentences run together.
		if err != nil || cutShort || !strings.Contains(m.text, "/") && !strings.HasPrefix(m.text, "www.") {
			continue
		}
		u = weburl.Unshared(unwrap(u))
		if len(leads) < maxLeads && *u != *own && !slices.ContainsFunc(leads, func(l lead) bool { return *l.url == *u }) {
			leads = append(leads, lead{u, likelihood(u, labelOf(before), v.title)})
		}
	}
	slices.SortStableFunc(leads, func(a, b lead) int { return b.likelihood - a.likelihood })
	return leads
}

// labelOf returns the words that introduce a link: its line, or the line above if it stands alone.
func labelOf(before string) string {
	before = strings.TrimSpace(before)
	return before[strings.LastIndexByte(before, '\n')+1:]
}

func likelihood(u *url.URL, label, title string) (points int) {
	labelWords, pathWords := food.Words(label), food.Words(u.Path)
	has := func(words []string, wanted ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(wanted, w) })
	}
	for _, word := range dish.Keywords(title) {
		if has(pathWords, word) || has(labelWords, word) {
			points += 2
		}
	}
	for _, sign := range []struct {
		holds  bool
		points int
	}{
		{has(labelWords, "recipe", "receta", "recette", "rezept", "ricetta", "receita", "recept"), 4},
		{has(labelWords, "full", "written", "printable", "print"), 2},
		{has(pathWords, "recipe"), 2},
		{has(labelWords, "more", "other", "related"), -3},
		{has(labelWords, "sponsor", "sponsored", "affiliate", "discount", "buy", "subscribe", "newsletter", "music", "cookbook", "book"), -6},
		{u.Path == "/" && u.RawQuery == "", -6},
	} {
		if sign.holds {
			points += sign.points
		}
	}
	return points
}

func refuseSocialOrShop(u *url.URL) error {
	site, _, _ := strings.Cut(weburl.Registrable(u.Hostname()), ".")
	subdomain, _, _ := strings.Cut(u.Hostname(), ".")
	section, _, _ := strings.Cut(strings.ToLower(u.Path[1:]), "/")
	// One letter names a site only under these suffixes.
	known := slices.Contains(socialAndShopSites, site) && (len(site) > 1 || slices.Contains([]string{"x.com", "t.me", "a.co"}, weburl.Registrable(u.Hostname())))
	if known || slices.Contains(shopWords, subdomain) || slices.Contains(shopWords, section) {
		return errSocial
	}
	return nil
}

// follow reads the likeliest links, one page at a time.
func (i *Importer) follow(ctx context.Context, leads []lead) (found []recipe.Recipe, links []Link, err error) {
	var chosen []lead
	var passedOver []Link
	for _, l := range leads {
		if err := refuseSocialOrShop(l.url); err != nil || len(chosen) == maxFollowed {
			passedOver = append(passedOver, l.report(cmp.Or(err, error(errUnlikely))))
		} else {
			chosen = append(chosen, l)
		}
	}
	for n, l := range chosen {
		r, err := i.followOne(ctx, l, n == len(chosen)-1)
		if err == nil && slices.ContainsFunc(found, func(other recipe.Recipe) bool { return other.Source.URL == r.Source.URL }) {
			err = recipe.Refuse(recipe.Duplicate, "Another link leads to the same recipe.")
		}
		links = append(links, l.report(err))
		if err == nil {
			found = append(found, r)
		}
	}
	if len(found) == 0 {
		err = recipe.Refuse(recipe.NoRecipe, "There is no recipe here, and no link in the description led to one.")
	}
	return found, append(links, passedOver...), err
}

func (i *Importer) followOne(ctx context.Context, l lead, last bool) (recipe.Recipe, error) {
	if !last {
		// A site that hangs must leave time for the other links.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, budget.TimeLeft(ctx)/2)
		defer cancel()
	}
	p, err := i.fetch(ctx, l.url, refuseSocialOrShop)
	if err != nil {
		return recipe.Recipe{}, err
	}
	return p.recipe()
}
