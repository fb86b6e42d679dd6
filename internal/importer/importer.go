// Package importer saves single recipes for the people who ask: the page that a
// person points at and, for a video, a few links of its description. Never a crawl.
package importer

import (
	"context"
	"errors"
	"net/url"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/extract"
	"larder/internal/fetch"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

// Config is what an Importer is made of.
type Config struct {
	Store   *cache.Store
	Gate    *fetch.Gate
	Agent   *fetch.Agent
	YouTube YouTube
	Budget  time.Duration
}

// Importer is safe for concurrent use.
type Importer struct {
	config Config
	hops   budget.Shared[hop]
}

// New returns an importer.
func New(config Config) *Importer { return &Importer{config: config} }

// Result is what an import gave.
type Result struct {
	Recipes []Saved `json:"recipes"`
	Links   []Link  `json:"links,omitempty" doc:"For a video: each link of its description, those that were followed first."`
}

// page is a page that was read, or a YouTube address, which never is.
type page struct {
	url      *url.URL
	document *extract.Document
}

// Import saves for a user the recipe at a pasted address, or those that a video
// links to. html, unless empty, is that page as the person loaded it, and then
// nothing is sent. With a refusal, the result still holds the links.
func (i *Importer) Import(ctx context.Context, user, pasted, html string) (Result, error) {
	start, err := findURL(pasted)
	if err != nil {
		return Result{}, err
	}
	if refusal := i.config.Store.Barred(start.String()); refusal != nil {
		return Result{}, refusal
	}
	// Only now, since a publisher may have listed the page with these very parameters.
	start = weburl.Unshared(start)
	limited, cancel := budget.New(i.config.Budget, 0).Context(ctx)
	defer cancel()
	var found []recipe.Recipe
	var links []Link
	if html != "" {
		found, links, err = fromPhone(start, html)
	} else {
		found, links, err = i.fromWeb(limited, start)
	}
	result := Result{Links: links}
	if err != nil {
		return result, err
	}
	records, err := i.config.Store.SaveImports(ctx, user, found...)
	for _, record := range records {
		result.Recipes = append(result.Recipes, present(record))
	}
	return result, err
}

func fromPhone(address *url.URL, html string) ([]recipe.Recipe, []Link, error) {
	// JSON text is Unicode already, whatever encoding the page declares.
	p, err := readPage(address, "text/html; charset=utf-8", []byte(html))
	if err != nil {
		return nil, nil, err
	}
	r, err := p.recipe()
	if err == nil {
		return []recipe.Recipe{r}, nil, nil
	}
	var links []Link
	for _, lead := range readLeads(p.video(), address) {
		links = append(links, lead.report(errPhoneOnly))
	}
	return nil, links, err
}

func (i *Importer) fromWeb(ctx context.Context, start *url.URL) ([]recipe.Recipe, []Link, error) {
	p, err := i.fetch(ctx, start, nil)
	if errors.Is(err, errIsYouTube) {
		v, err := i.config.YouTube.describe(ctx, p.url)
		if err != nil {
			return nil, nil, err
		}
		return i.follow(ctx, readLeads(v, p.url))
	}
	if err != nil {
		return nil, nil, err
	}
	r, err := p.recipe()
	if err == nil {
		return []recipe.Recipe{r}, nil, nil
	}
	if leads := readLeads(p.video(), p.url); len(leads) > 0 {
		return i.follow(ctx, leads)
	}
	return nil, nil, err
}

// hop is what stands at one URL: a page, or a redirect by status or by refresh.
type hop struct {
	page page
	next *url.URL
}

// fetch reads one page. objection, unless nil, can stop it before any hop.
func (i *Importer) fetch(ctx context.Context, start *url.URL, objection func(*url.URL) error) (p page, err error) {
	err = fetch.Follow(start, func(u *url.URL) (*url.URL, error) {
		p.url = unwrap(u)
		if objection != nil {
			if err := objection(p.url); err != nil {
				return nil, err
			}
		}
		if isYouTube(p.url) {
			return nil, errIsYouTube
		}
		request := fetch.Request{Agent: i.config.Agent, URL: p.url}
		found, err := i.hops.Do(ctx, p.url.String(), func(ctx context.Context) (hop, error) { return i.visit(ctx, request) })
		p = found.page
		return found.next, err
	})
	return p, err
}

func (i *Importer) visit(ctx context.Context, request fetch.Request) (hop, error) {
	response, err := i.config.Gate.Hop(ctx, request)
	if err != nil {
		return hop{}, err
	}
	if response.Redirect != nil {
		return hop{next: response.Redirect}, nil
	}
	p, err := readPage(weburl.Unshared(response.URL), response.Header.Get("Content-Type"), response.Body)
	meta := ""
	if err == nil {
		if p.document.Recipe != nil || p.document.Paywalled {
			return hop{page: p}, nil
		}
		meta = p.document.Refresh
	}
	if next, refusal := refreshTarget(response, meta); next != nil || refusal != nil {
		return hop{next: next}, refusal
	}
	return hop{page: p}, err
}

func readPage(address *url.URL, contentType string, body []byte) (page, error) {
	document, err := extract.Read(extract.Page{URL: address.String(), ContentType: contentType, Body: body})
	return page{address, document}, err
}

func (p page) recipe() (recipe.Recipe, error) {
	if refusal := p.document.Refusal(); refusal != nil {
		return recipe.Recipe{}, refusal
	}
	r := *p.document.Recipe
	if r.Title == "" && len(r.Ingredients) == 0 && len(r.Steps) == 0 {
		return r, recipe.Refuse(recipe.Incomplete, "The page's recipe has no title, ingredients or steps.")
	}
	r.Source.URL = p.url.String()
	return r, nil
}

func (p page) video() video { return video{p.document.Title, p.document.VideoDescription} }
