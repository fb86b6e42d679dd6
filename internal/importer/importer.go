// Package importer saves single recipes for the people who ask: the page that a
// person points at and, for a video, a few links of its description. Never a crawl.
// A person may also bring a recipe's words themselves, edit what they saved, and take it all away.
package importer

import (
	"context"
	"errors"
	"net/url"
	"time"

	"larder/budget"
	"larder/internal/memo"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/imports"
	"larder/internal/web/extract"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

// Config is what an Importer is made of.
type Config struct {
	*store.Store
	Gate    *fetch.Gate
	Agent   *fetch.Agent
	YouTube YouTube
	Budget  time.Duration
}

// Importer is safe for concurrent use.
type Importer struct {
	config Config
	hops   budget.Shared[hop]
	late   memo.Cache[string, lateHop]

	shelves  memo.Cache[string, *Shelf] // by user
	shelving budget.Shared[*Shelf]
	opened   memo.Cache[string, opened] // by imports.Listing.Version
}

// New returns an importer.
func New(config Config) *Importer {
	return &Importer{config: config, late: newLateHops(), shelves: newShelves(), opened: newOpened()}
}

// Result is what an import gave.
type Result struct {
	Recipes []Saved `json:"recipes" doc:"The recipes that were saved. A video can give several."`
	Links   []Link  `json:"links,omitempty" doc:"For a video: each link of its description, those that were followed first."`
}

// page is a page that was read, or a YouTube address, which never is.
type page struct {
	url      *url.URL
	document *extract.Document
}

// Import saves for a user the recipe at a pasted address, or those that a video
// links to. html, unless empty, is that page as the person loaded it, and then
// nothing is sent. overwrite lets it replace an edit. With a refusal, the result still holds the links.
func (i *Importer) Import(ctx context.Context, user, pasted, html string, overwrite bool) (Result, error) {
	start, err := findURL(pasted)
	if err != nil {
		return Result{}, err
	}
	if refusal := i.config.Copies.Barred(start.String()); refusal != nil {
		return Result{}, refusal
	}
	// Only now, since a publisher may have listed the page with these very parameters.
	start = weburl.Unshared(start)
	if !overwrite {
		// Saving would refuse it too, but only after a visit to the publisher.
		if err := i.config.Imports.EditOf(ctx, user, start.String()); err != nil {
			return Result{}, err
		}
	}
	// With the API key the person has no daily share, but still takes turns with others.
	person := budget.Person{ID: user, Limited: budget.PersonOf(ctx).Limited}
	limited, cancel := budget.New(i.config.Budget, 0).Context(budget.WithPerson(ctx, person))
	defer cancel()
	found, links, err := i.find(limited, start, html)
	if err != nil {
		return Result{Links: links}, err
	}
	drafts := make([]imports.Draft, len(found))
	for n, r := range found {
		drafts[n].Recipe = r
	}
	result, err := i.save(ctx, user, overwrite, drafts)
	result.Links = links
	return result, err
}

func (i *Importer) save(ctx context.Context, user string, overwrite bool, drafts []imports.Draft) (result Result, err error) {
	records, err := i.config.Imports.Save(ctx, user, overwrite, drafts...)
	for _, record := range records {
		result.Recipes = append(result.Recipes, present(record))
	}
	return result, err
}

// find returns the recipe at an address, or else those that its video links to.
func (i *Importer) find(ctx context.Context, start *url.URL, html string) (found []recipe.Recipe, links []Link, err error) {
	var p page
	if html != "" {
		// JSON text is Unicode already, whatever encoding the page declares.
		p, err = readPage(start, "text/html; charset=utf-8", []byte(html))
	} else {
		p, err = i.fetch(ctx, start, nil)
	}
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
	leads := readLeads(p.video(), p.url)
	if html == "" && len(leads) > 0 {
		return i.follow(ctx, leads)
	}
	for _, lead := range leads {
		links = append(links, lead.report(errPhoneOnly))
	}
	return nil, links, err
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
	r.Source.URL = p.url.String()
	return r, refuseEmpty(&r)
}

func refuseEmpty(r *recipe.Recipe) error {
	if r.Title == "" && len(r.Ingredients) == 0 && len(r.Steps) == 0 {
		return recipe.Refuse(recipe.Incomplete, "The recipe has no title, ingredients or steps.")
	}
	return nil
}

func (p page) video() video { return video{p.document.Title, p.document.VideoDescription} }
