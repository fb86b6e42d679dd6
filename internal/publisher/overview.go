package publisher

import (
	"context"
	"slices"
	"time"

	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/web/fetch"
	"larder/internal/web/robots"
	"larder/internal/weburl"
)

const (
	day = 24 * time.Hour
	// A page shows this much of a domain with many hosts, and of a long robots.txt.
	maxReadings = 10
	maxLines    = 40
	maxBarred   = 200
)

// Overview is what anyone may know of our dealings with a site. It has nothing that comes from people's imports.
type Overview struct {
	Domain string
	// OptOut is that of the domain or a parent, without the reviewer's note.
	OptOut *cache.OptOut
	// CoveredBy is the parent domain whose opt-out covers this one, if any.
	CoveredBy string
	// Parent is the registered domain of a subdomain, and ParentCopies how many are held from all of it.
	Parent       string
	ParentCopies int
	// Barred are the first few pages that approved requests have closed, and MoreBarred counts the others.
	Barred     []cache.BarredPage
	MoreBarred int
	// Copies is how many are held.
	Copies int
	// Robots are the first few of the site's robots.txt files, and MoreRobots counts the others.
	Robots     []Reading
	MoreRobots int
	// Days ends with today, in UTC.
	Days     []Day
	Requests int
}

// Untouched reports whether there is nothing to show.
func (o Overview) Untouched() bool { return o.Copies+len(o.Robots)+o.Requests == 0 }

// Day counts one day's requests.
type Day struct {
	Date     time.Time
	Requests int
}

// Reading is how we read one robots.txt.
type Reading struct {
	*cache.Robots
	// OddAnswer says in words what the site last gave in place of a robots.txt, if anything.
	OddAnswer string
	// Groups is empty when the file has never been read.
	Groups []Group
	// Warnings say where it refuses other agents along with ours, probably by mistake.
	Warnings []string
}

// Group is the part of a robots.txt that some of our agents obey.
type Group struct {
	robots.Description
	Agents    []string
	MoreLines int
	// FrontPage is the verdict on "/".
	FrontPage  robots.Verdict
	CrawlDelay time.Duration
	// NoCopies and NoSteps are the effects of its signals for the whole site.
	NoCopies, NoSteps bool
}

// Overview sends no request. The error is Faults or the store's.
func (s *Service) Overview(ctx context.Context, site string) (o Overview, err error) {
	o.Domain, err = Domain(site)
	if err != nil {
		return o, err
	}
	if optOut := s.config.Copies.OptOutOf(o.Domain); optOut != nil {
		o.OptOut = &cache.OptOut{Domain: optOut.Domain, At: optOut.At}
	}
	o.Copies, o.CoveredBy = s.config.Copies.CountCopies(o.Domain, nil), s.CoveringParent(o.Domain)
	if parent := weburl.Registrable(o.Domain); parent != o.Domain {
		o.Parent, o.ParentCopies = parent, s.config.Copies.CountCopies(parent, nil)
	}
	barred := s.config.Copies.BarredPages(o.Domain)
	o.Barred, o.MoreBarred = barred[:min(len(barred), maxBarred)], max(len(barred)-maxBarred, 0)
	visits, err := s.config.Coordination.VisitsTo(ctx, o.Domain)
	if err != nil {
		return o, err
	}
	o.Days = s.publicDays(visits)
	for _, day := range o.Days {
		o.Requests += day.Requests
	}
	files := s.publicRobots(o.Domain, visits)
	for _, summary := range files[:min(len(files), maxReadings)] {
		if file := s.config.Copies.Robots(summary.Origin); file != nil {
			o.Robots = append(o.Robots, s.reading(file))
		}
	}
	o.MoreRobots = len(files) - len(o.Robots)
	return o, nil
}

func (s *Service) isPublic(role string) bool { return !s.config.Agents.ByRole(role).Private }

func (s *Service) publicDays(visits []coordination.Visits) []Day {
	days := make([]Day, coordination.VisitDays)
	first := time.Now().UTC().Truncate(day).Add(-(coordination.VisitDays - 1) * day)
	for i := range days {
		days[i].Date = first.Add(time.Duration(i) * day)
	}
	for _, counts := range visits {
		i := int(counts.Day.Sub(first) / day)
		for role, count := range counts.ByAgent {
			if i >= 0 && i < len(days) && s.isPublic(role) {
				days[i].Requests += count
			}
		}
	}
	return days
}

// publicRobots returns summaries. It leaves out a file that only an import can have had us
// read: one with no copy behind it, at an origin that no other agent visited on that day.
func (s *Service) publicRobots(domain string, visits []coordination.Visits) []*cache.Robots {
	type originDay struct {
		origin string
		day    int64
	}
	held, visited := map[string]bool{}, map[originDay]bool{}
	for holding := range s.config.Copies.HoldingsOf(domain) {
		held[holding.Origin] = true
	}
	for _, counts := range visits {
		for _, by := range counts.Origins {
			if s.isPublic(by.Agent) {
				visited[originDay{by.Origin, counts.Day.Unix()}] = true
			}
		}
	}
	files := slices.DeleteFunc(s.config.Copies.RobotsSummariesOf(domain), func(file *cache.Robots) bool {
		return !held[file.Origin] && !visited[originDay{file.Origin, fetch.LastTry(file).Truncate(day).Unix()}]
	})
	slices.SortFunc(files, byOrigin)
	return files
}

func (s *Service) reading(file *cache.Robots) Reading {
	reading := Reading{Robots: file}
	if file.ReadAt.IsZero() {
		return reading
	}
	if file.OddStatus != 0 {
		reading.OddAnswer = oddAnswer(file.OddStatus)
	}
	reading.Warnings = s.bystanderWarnings(file)
	for _, agent := range s.config.Agents.All() {
		group := s.group(file, agent)
		if i := slices.IndexFunc(reading.Groups, func(g Group) bool { return g.Group == group.Group }); i >= 0 {
			reading.Groups[i].Agents = append(reading.Groups[i].Agents, agent.Token)
			reading.Groups[i].NoCopies = reading.Groups[i].NoCopies || group.NoCopies
			reading.Groups[i].NoSteps = reading.Groups[i].NoSteps || group.NoSteps
		} else {
			reading.Groups = append(reading.Groups, group)
		}
	}
	return reading
}

func (s *Service) group(file *cache.Robots, agent *fetch.Agent) Group {
	rules := s.config.Rulebook.Rules(file, agent)
	// No rule can disallow this path, so the ruling on it is that of the signals alone.
	signalled := s.config.Rulebook.Judge(file, agent.Role, "/robots.txt")
	group := Group{
		Description: rules.Describe(), Agents: []string{agent.Token}, FrontPage: rules.Check("/"), CrawlDelay: rules.CrawlDelay(),
		NoCopies: signalled.Refusal != nil && signalled.Refusal.Reason == recipe.NotPermitted, NoSteps: signalled.NoSteps,
	}
	if len(group.Lines) > maxLines {
		group.Lines, group.MoreLines = group.Lines[:maxLines], len(group.Lines)-maxLines
	}
	return group
}
