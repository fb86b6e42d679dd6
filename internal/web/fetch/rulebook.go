package fetch

import (
	"sync"
	"time"

	"larder/cache"
	"larder/internal/memo"
	"larder/internal/recipe"
	"larder/internal/web/robots"
)

const (
	// parsedBytes bounds the memory of parsed files. It holds about 10,000 ordinary ones.
	parsedBytes = 64 << 20
	// Files above largeFile are parsed one at a time.
	largeFile = 64 << 10
)

// Rulebook reads stored robots.txt files for our agents. The gate asks it before
// a fetch and the store before keeping or serving a copy, so they cannot disagree.
type Rulebook struct {
	agents       Agents
	parsed       memo.Cache[rulesKey, *robots.Rules]
	parsingLarge sync.Mutex
}

// A rulesKey names a part of a stored body.
type rulesKey struct {
	digest, role string
	from, to     int
}

// NewRulebook returns the rulebook of these agents.
func NewRulebook(agents Agents) *Rulebook {
	return &Rulebook{agents: agents, parsed: memo.NewWeighed[rulesKey](parsedBytes, (*robots.Rules).Size)}
}

// Rules returns the rules of a stored file that apply to an agent.
func (b *Rulebook) Rules(file *cache.Robots, agent *Agent) *robots.Rules {
	trusted, _ := file.Files()
	return b.parse(rulesKey{file.Digest, agent.Role, 0, len(trusted)}, trusted, agent)
}

// binding returns Rules, and those of a doubtful answer that came after the file. Neither loosens the other.
func (b *Rulebook) binding(file *cache.Robots, agent *Agent) []*robots.Rules {
	all := []*robots.Rules{b.Rules(file, agent)}
	if trusted, doubted := file.Files(); len(doubted) > 0 {
		all = append(all, b.parse(rulesKey{file.Digest, agent.Role, len(trusted), len(file.Body)}, doubted, agent))
	}
	return all
}

func (b *Rulebook) parse(key rulesKey, body []byte, agent *Agent) *robots.Rules {
	rules, ok := b.parsed.GetIfPresent(key)
	if !ok && len(body) > largeFile {
		b.parsingLarge.Lock()
		defer b.parsingLarge.Unlock()
		rules, ok = b.parsed.GetIfPresent(key)
	}
	if !ok {
		rules = robots.Parse(body).For(agent.Token)
		b.parsed.Set(key, rules)
	}
	return rules
}

// CrawlDelay returns the delay that a stored file asks of an agent.
func (b *Rulebook) CrawlDelay(file *cache.Robots, agent *Agent) (delay time.Duration) {
	for _, rules := range b.binding(file, agent) {
		delay = max(delay, rules.CrawlDelay())
	}
	return delay
}

// Judge is a cache.Judge.
func (b *Rulebook) Judge(file *cache.Robots, role, path string) cache.Ruling {
	agent := b.agents.ByRole(role)
	var signals robots.Signals
	for _, rules := range b.binding(file, agent) {
		if !rules.Check(path).Allowed {
			return cache.Ruling{Refusal: recipe.Refuse(recipe.RobotsDisallowed, "The site's robots.txt does not allow %s to read this page.", agent.Token)}
		}
		signals = signals.With(rules.Signals(path))
	}
	if agent.Private {
		return cache.Ruling{}
	}
	if signal, forbidden := signals.ForbidKeeping(); forbidden {
		return cache.Ruling{Refusal: recipe.Refuse(recipe.NotPermitted, "The site's robots.txt signals %s, so we keep no copy.", signal)}
	}
	return cache.Ruling{NoSteps: signals.ForbidSteps()}
}
