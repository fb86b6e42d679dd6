package collect

import (
	"cmp"
	"slices"
	"strings"

	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/web/extract"
	"larder/internal/web/fetch"
	"larder/internal/web/robots"
	"larder/internal/weburl"
)

// readPage returns what the agent may keep of a fetched page, or why nothing.
func readPage(agent *fetch.Agent, response *fetch.Response) (cache.Page, error) {
	directives := response.Directives(agent)
	if err := refuseKeeping(directives); err != nil {
		return cache.Page{}, err
	}
	validators := response.Validators
	if directives.Restrict() {
		// A header can be lifted while the page stays the same, and only the whole page gives back what was left out.
		validators = cache.Validators{}
	}
	address := weburl.Untracked(response.URL).String()
	document, err := extract.Read(extract.Page{
		URL: address, ContentType: response.Header.Get("Content-Type"), Body: response.Body, KeepMarkup: !agent.KeepsSteps,
	})
	if err != nil {
		return cache.Page{}, err
	}
	if refusal := document.Refusal(); refusal != nil {
		return cache.Page{}, refusal
	}
	for _, meta := range document.Robots {
		directives.AddMeta(agent.Token, meta.Name, meta.Content)
	}
	if err := refuseKeeping(directives); err != nil {
		return cache.Page{}, err
	}
	r, lacks := document.Recipe, document.Recipe.Lacks()
	if !agent.KeepsSteps {
		// Built from the markup alone, so that no field can hold what the markup was stripped of.
		r, err = extract.FromMarkup(document.Markup, address)
		if err != nil {
			return cache.Page{}, err
		}
		r.StepFoods, r.Equipment = document.Recipe.StepFoods, document.Recipe.Equipment
		lacks = slices.DeleteFunc(lacks, func(part string) bool { return part == "steps" })
	}
	if len(lacks) > 0 {
		return cache.Page{}, recipe.Refuse(recipe.Incomplete, "The page's recipe has no %s.", strings.Join(lacks, " and no "))
	}
	content := cache.Content{Recipe: *r, Markup: document.Markup, Validators: validators}
	return restrict(cache.Page{URL: address, Agent: agent.Role, Content: content}, directives), nil
}

// rereadPage returns a held copy under the headers of a "not modified".
func rereadPage(entry *cache.Entry, held cache.Content, directives robots.Directives) (cache.Page, error) {
	held.Validators = cache.Validators{}
	page := cache.Page{URL: entry.URL, Agent: entry.Agent, Content: held, UnavailableAfter: entry.UnavailableAfter}
	return restrict(page, directives), refuseKeeping(directives)
}

// restrict adds to what a copy must leave out.
func restrict(page cache.Page, d robots.Directives) cache.Page {
	content := &page.Content
	content.NoDescription = content.NoDescription || d.NoDescription
	if d.MaxDescription > 0 {
		content.MaxDescription = min(d.MaxDescription, cmp.Or(content.MaxDescription, d.MaxDescription))
	}
	content.NoImage = content.NoImage || d.NoImage
	content.NoThumbnail = content.NoThumbnail || d.NoThumbnail || d.NoImage
	page.NoSteps = d.Signals.ForbidSteps()
	page.UnavailableAfter = cmp.Or(d.UnavailableAfter, page.UnavailableAfter)
	return page
}

func refuseKeeping(directives robots.Directives) error {
	if directive, forbidden := directives.ForbidKeeping(); forbidden {
		return recipe.Refuse(recipe.NotPermitted, "The page is marked %s, so we keep no copy of it.", directive)
	}
	return nil
}
