package publisher

import (
	"fmt"
	"slices"
	"strings"

	"larder/cache"
	"larder/internal/store/sitekey"
	"larder/internal/web/fetch"
	"larder/internal/web/robots"
)

const (
	maxWarnings = 5
	// maxCopiesTried bounds the search for an Allow line that keeps copies.
	maxCopiesTried = 200
)

// bystanderWarnings say where a robots.txt refuses other agents along with ours, probably by mistake.
func (s *Service) bystanderWarnings(file *cache.Robots) (warnings []string) {
	told := map[int]bool{}
	for _, agent := range s.config.Agents.All() {
		for _, b := range s.config.Rulebook.Rules(file, agent).Bystanders() {
			if told[b.Number] || s.isOurs(b.Agent) || len(warnings) == maxWarnings {
				continue
			}
			told[b.Number] = true
			who := fmt.Sprintf("%.*s", maxQuoted, b.Agent)
			if b.Agent == "*" {
				who = "every search engine"
			}
			warnings = append(warnings, fmt.Sprintf("%s also refuses %s: no Allow or Disallow line follows line %d, so it and line %d are one group. "+
				"To refuse only us, put a line with just “Disallow:” above line %d.", quoteLine("Line", b.Disallow), who, b.Number, b.Ours.Number, b.Ours.Number))
		}
	}
	return warnings
}

func (s *Service) isOurs(name string) bool {
	return slices.ContainsFunc(s.config.Agents.All(), func(agent *fetch.Agent) bool { return strings.EqualFold(robots.Token(name), agent.Token) })
}

// allowWarnings say where a Disallow line does not keep an agent from the front page or a copy, because an Allow line wins.
func (s *Service) allowWarnings(file *cache.Robots) (warnings []string) {
	told := map[int]bool{}
	try := func(agent *fetch.Agent, path string) {
		rules := s.config.Rulebook.Rules(file, agent)
		loser, overruled := rules.Overruled(path)
		if !overruled || len(warnings) == maxWarnings {
			return
		}
		if winner := rules.Check(path); !told[winner.Line] {
			told[winner.Line] = true
			warnings = append(warnings, fmt.Sprintf("%s wins over %s, so %s may still read %.*s. The longer path wins, and Allow wins a tie. Delete the Allow line if you did not mean that.",
				quoteLine("Line", robots.Line{Number: winner.Line, Text: winner.Rule}), quoteLine("line", loser), agent.Token, maxQuoted, path))
		}
	}
	for _, entry := range s.config.Copies.PageOfEntries(sitekey.Host(file.Origin), 0, maxCopiesTried) {
		if origin, path := sitekey.Split(entry.URL); origin == file.Origin {
			try(s.config.Agents.ByRole(entry.Agent), path)
		}
	}
	for _, agent := range s.config.Agents.All() {
		// Under "*", an Allow for the front page alone is a common choice and no surprise.
		if s.config.Rulebook.Rules(file, agent).Describe().Group == agent.Token {
			try(agent, "/")
		}
	}
	return warnings
}

func quoteLine(word string, line robots.Line) string {
	return fmt.Sprintf("%s %d (“%.*s”)", word, line.Number, maxQuoted, line.Text)
}
