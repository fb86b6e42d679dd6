package fetch

import (
	"larder/cache"
	"larder/internal/memo"
	"larder/internal/recipe"
	"larder/internal/robots"
)

const parsedFiles = 10_000

// Rulebook reads stored robots.txt files for our agents. The gate asks it before
// a fetch and the store before keeping or serving a copy, so they cannot disagree.
type Rulebook struct {
	agents Agents
	parsed memo.Cache[rulesKey, *robots.Rules]
}

type rulesKey struct{ digest, role string }

// NewRulebook returns the rulebook of these agents.
func NewRulebook(agents Agents) *Rulebook {
	return &Rulebook{agents: agents, parsed: memo.New[rulesKey, *robots.Rules](parsedFiles)}
}

// Rules returns the rules of a stored file that apply to an agent.
func (b *Rulebook) Rules(file *cache.Robots, agent *Agent) *robots.Rules {
	key := rulesKey{file.Digest, agent.Role}
	rules, ok := b.parsed.GetIfPresent(key)
	if !ok {
		rules = robots.Parse(file.Body).For(agent.Token)
		b.parsed.Set(key, rules)
	}
	return rules
}

// Judge is a cache.Judge.
func (b *Rulebook) Judge(file *cache.Robots, role, path string) cache.Ruling {
	agent := b.agents.ByRole(role)
	rules := b.Rules(file, agent)
	if !rules.Check(path).Allowed {
		return cache.Ruling{Refusal: recipe.Refuse(recipe.RobotsDisallowed, "The site's robots.txt does not allow %s to read this page.", agent.Token)}
	}
	if agent.Private {
		return cache.Ruling{}
	}
	signals := rules.Signals(path)
	if signals.NoSearch || signals.Use == robots.UseImmediate {
		return cache.Ruling{Refusal: recipe.Refuse(recipe.NotPermitted, "The site's Content-Signal does not allow keeping a copy.")}
	}
	return cache.Ruling{NoSteps: signals.Use == robots.UseReference}
}
