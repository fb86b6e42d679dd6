package fetch

import (
	"fmt"
	"strings"
	"time"

	"larder/budget"
)

// The roles under which agents are stored. Unlike tokens, they survive a change of name.
const (
	RoleBot    = "bot"
	RoleImport = "import"
	RoleFeeds  = "feeds"
)

// Agent is one reason for visiting publishers. The same value drives the gate
// and renders the public page about it.
type Agent struct {
	Role      string
	Token     string
	UserAgent string

	GoesOutWhen  string
	FindsPagesBy string
	ServedTo     string
	ContentUse   string

	LeastGap time.Duration
	Priority budget.Priority
	// TrustsEarlierRobots lets a policy that is still fresh serve after a reread has failed.
	TrustsEarlierRobots bool
	// RobotsRetries is how often a failing robots.txt is tried again at once.
	// An agent with none leaves a failing one alone for Gate.RobotsRetry.
	RobotsRetries int
	// Private says that what it reads goes to one person, and into no shared copy.
	Private         bool
	KeepsSteps      bool
	KeepsThumbnails bool
	// StaysOnSite says that it follows no page's redirect to another site.
	StaysOnSite bool
}

func (a *Agent) urgency() urgency {
	if a.Priority == budget.ForPerson {
		return awaited
	}
	return routine
}

// Agents are the three agents.
type Agents struct{ Bot, Import, Feeds *Agent }

// NewAgents returns the agents whose tokens start with name. publicURL may be empty.
func NewAgents(name, publicURL string) (Agents, error) {
	if name == "" || strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz_-") != "" {
		return Agents{}, fmt.Errorf("the bot name %q must hold only letters, _ and -, as a robots.txt token does", name)
	}
	agents := Agents{
		Bot: &Agent{
			Role: RoleBot, Token: name + "Bot",
			GoesOutWhen:  "a person asks for suggestions or searches",
			FindsPagesBy: "a search provider, or the sitemaps of sites that the operator listed",
			ServedTo:     "the app",
			ContentUse:   "full, always with a link back",
			LeastGap:     250 * time.Millisecond, Priority: budget.ForPerson,
			TrustsEarlierRobots: true, KeepsSteps: true,
		},
		Import: &Agent{
			Role: RoleImport, Token: name + "Import",
			GoesOutWhen:  "a person saves one URL",
			FindsPagesBy: "that URL, or the links in a video's description",
			ServedTo:     "that person",
			ContentUse:   "reference",
			LeastGap:     250 * time.Millisecond, Priority: budget.ForPerson,
			RobotsRetries: 1, Private: true, KeepsSteps: true,
		},
		Feeds: &Agent{
			Role: RoleFeeds, Token: name + "Feeds",
			GoesOutWhen:  "its schedule comes round, and only for sites that the operator listed",
			FindsPagesBy: "RSS or Atom, else recently changed sitemap entries",
			ServedTo:     "the app, linking out for the steps",
			ContentUse:   "reference",
			LeastGap:     2500 * time.Millisecond, Priority: budget.ForSchedule,
			KeepsThumbnails: true, StaysOnSite: true,
		},
	}
	for _, agent := range agents.All() {
		agent.UserAgent = agent.Token + "/1.0"
		if publicURL != "" {
			agent.UserAgent += " (+" + publicURL + "/bot)"
		}
	}
	return agents, nil
}

// All returns the agents in the order in which they are presented.
func (a Agents) All() []*Agent { return []*Agent{a.Bot, a.Import, a.Feeds} }

// ByRole returns the agent with a stored role.
func (a Agents) ByRole(role string) *Agent {
	switch role {
	case RoleImport:
		return a.Import
	case RoleFeeds:
		return a.Feeds
	}
	return a.Bot
}
