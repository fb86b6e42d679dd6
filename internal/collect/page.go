package collect

import (
	"slices"
	"strings"

	"larder/cache"
	"larder/internal/extract"
	"larder/internal/fetch"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

// readPage returns what the agent may keep of a fetched page, or why nothing.
func readPage(agent *fetch.Agent, response *fetch.Response) (cache.Page, error) {
	if refusal := forbiddenByHeader(agent, response); refusal != nil {
		return cache.Page{}, refusal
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
	directives := response.Directives(agent)
	for _, meta := range document.Robots {
		directives.AddMeta(agent.Token, meta.Name, meta.Content)
	}
	if directive, forbidden := directives.ForbidKeeping(); forbidden {
		return cache.Page{}, notPermitted(directive)
	}
	r, lacks := document.Recipe, document.Recipe.Lacks()
	if !agent.KeepsSteps {
		// Built from the markup alone, so that no field can hold what the markup was stripped of.
		if r, err = extract.FromMarkup(document.Markup, address); err != nil {
			return cache.Page{}, err
		}
		lacks = slices.DeleteFunc(lacks, func(part string) bool { return part == "steps" })
	}
	if len(lacks) > 0 {
		return cache.Page{}, recipe.Refuse(recipe.Incomplete, "The page's recipe has no %s.", strings.Join(lacks, " and no "))
	}
	return cache.Page{
		URL: address, Agent: agent.Role,
		Content: cache.Content{Recipe: *r, Markup: document.Markup, Validators: response.Validators, NoThumbnail: directives.NoThumbnail},
	}, nil
}

func forbiddenByHeader(agent *fetch.Agent, response *fetch.Response) *recipe.Refusal {
	if directive, forbidden := response.Directives(agent).ForbidKeeping(); forbidden {
		return notPermitted(directive)
	}
	return nil
}

func notPermitted(directive string) *recipe.Refusal {
	return recipe.Refuse(recipe.NotPermitted, "The page is marked %s, so we keep no copy of it.", directive)
}
