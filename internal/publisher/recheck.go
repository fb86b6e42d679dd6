package publisher

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"

	"larder/cache"
	"larder/internal/clock"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/store/sitekey"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

const (
	// recheckInterval is the least time between two public rechecks of one site.
	recheckInterval = time.Minute
	rechecksPerHour = 60
	// maxRereads bounds what one click sends to a domain with many subdomains.
	maxRereads       = 20
	maxWithdrawnURLs = 20
	// rereadTime lets a robots.txt that hangs run into the gate's own timeout.
	rereadTime = fetch.Timeout + 5*time.Second
)

// Reread is the outcome of reading one robots.txt.
type Reread struct {
	URL        string        `json:"url" doc:"The address of the robots.txt."`
	Read       bool          `json:"read" doc:"Whether the site gave its robots.txt, or said that it has none, when this recheck asked."`
	Reason     recipe.Reason `json:"reason,omitempty" doc:"Why it was not read."`
	Detail     string        `json:"detail,omitempty" doc:"The reason in words, or that the site has no such file."`
	RetryAfter int           `json:"retry_after,omitempty" doc:"Seconds until the site may be asked again."`
	Warnings   []string      `json:"warnings,omitempty" doc:"Where the file probably does not say what its author meant, in words."`
}

// Rechecked is what a recheck did. Like Overview, it says nothing of people's imports.
type Rechecked struct {
	Domain        string    `json:"domain" doc:"The site, in its one spelling."`
	At            time.Time `json:"at" doc:"When the recheck began."`
	Robots        []Reread  `json:"robots" doc:"One for each host that shared copies were sought at. A file that only an import had us read is reread too, but not listed."`
	Unchecked     int       `json:"unchecked" doc:"Further hosts, which the next recheck takes first."`
	Withdrawn     int       `json:"withdrawn" doc:"Copies that were withdrawn."`
	WithdrawnURLs []string  `json:"withdrawn_urls,omitempty" doc:"The pages of the first 20 of them."`
	Copies        int       `json:"copies" doc:"Copies that are still held."`
}

// Wait returns how long it is until the site can be checked again.
func (r Rechecked) Wait() time.Duration { return max(recheckInterval-clock.Age(r.At), 0) }

// Recheck rereads the robots.txt files that we have of a site, which withdraws the copies that they now forbid.
// It sends nothing to a site that no agent has visited. A recheck that is under way is waited for, so that its
// outcome is there for LastRecheck. The error is Faults, TooOften or the store's.
func (s *Service) Recheck(ctx context.Context, client, site string) (Rechecked, error) {
	domain, err := Domain(site)
	if err != nil {
		return Rechecked{}, err
	}
	perClient := coordination.Quota{Name: "rechecks by " + client, Limit: rechecksPerHour, Period: time.Hour}
	if err := s.spend(ctx, perClient, "Too many checks have come from your address."); err != nil {
		return Rechecked{}, err
	}
	// The site's turn is about to be spent, so the answer must count even if the publisher closes the page.
	ctx, release, err := s.config.DB.Claim(context.WithoutCancel(ctx), recheckSubject(domain))
	if err != nil {
		return Rechecked{}, err
	}
	defer release()
	return s.recheck(ctx, domain)
}

func (s *Service) recheck(ctx context.Context, domain string) (Rechecked, error) {
	shown, private, err := s.knownOrigins(ctx, domain)
	if err != nil {
		return Rechecked{}, err
	}
	// By registration, so that naming a parent domain gives no second turn.
	perSite := coordination.Quota{Name: "rechecks of " + weburl.Registrable(domain), Limit: 1, Period: recheckInterval}
	if len(shown) > 0 {
		if err := s.spend(ctx, perSite, "This site's robots.txt was checked less than a minute ago."); err != nil {
			return Rechecked{}, err
		}
	} else if last := s.LastRecheck(domain); last != nil && last.Wait() > 0 {
		return *last, nil
	}
	done, before := Rechecked{Domain: domain, At: time.Now().UTC()}, s.config.Copies.PageOfEntries(domain, 0, math.MaxInt)
	done.Robots = s.rereadAll(ctx, shown)
	go s.rereadUnseen(context.WithoutCancel(ctx), perSite, private)
	done.Unchecked, done.Copies = len(shown)-len(done.Robots), s.config.Copies.CountCopies(domain, nil)
	for _, entry := range before {
		if s.config.Copies.Entry(entry.ID) != nil {
			continue
		}
		done.Withdrawn++
		if done.Withdrawn <= maxWithdrawnURLs {
			done.WithdrawnURLs = append(done.WithdrawnURLs, entry.URL)
		}
	}
	// Plain fields cannot fail to be encoded.
	text, _ := json.Marshal(done)
	return done, s.config.Removals.Rechecks.Put(ctx, recheckSubject(domain), text, day)
}

// rereadUnseen reads the files that only imports had us read. A wait for them or a refusal would
// give the imports away, so they have a turn of their own, and go without in silence.
func (s *Service) rereadUnseen(ctx context.Context, perSite coordination.Quota, origins []cache.AgentAtOrigin) {
	perSite.Name = "private " + perSite.Name
	if len(origins) > 0 && s.spend(ctx, perSite, "") == nil {
		s.rereadAll(ctx, origins)
	}
}

func recheckSubject(domain string) string { return "recheck of " + domain }

// LastRecheck returns the outcome of a domain's last recheck, on any replica, or nil if there was none within a day.
func (s *Service) LastRecheck(domain string) (last *Rechecked) {
	if kept, ok := s.config.Removals.Rechecks.Get(recheckSubject(domain)); !ok || json.Unmarshal(kept, &last) != nil {
		return nil
	}
	return last
}

// knownOrigins returns the origins at which shared copies were sought, and the others whose robots.txt
// we have. Each has an agent that the site knows from its log, and the least recently read come first.
func (s *Service) knownOrigins(ctx context.Context, domain string) (shown, private []cache.AgentAtOrigin, err error) {
	visits, err := s.config.Coordination.VisitsTo(ctx, domain)
	if err != nil {
		return nil, nil, err
	}
	agents := map[string]*fetch.Agent{}
	for _, file := range s.config.Copies.RobotsSummariesOf(domain) {
		agents[file.Origin] = s.config.Agents.Import
	}
	visited := func(origin, role string) {
		if agents[origin] != s.config.Agents.Bot && s.isPublic(role) {
			agents[origin] = s.config.Agents.ByRole(role)
		}
	}
	for holding := range s.config.Copies.HoldingsOf(domain) {
		visited(holding.Origin, holding.Agent)
	}
	for _, counts := range visits {
		for _, by := range counts.Origins {
			visited(by.Origin, by.Agent)
		}
	}
	lastTry := func(origin string) time.Time { return fetch.LastTry(s.config.Copies.RobotsSummary(origin)) }
	for _, origin := range slices.SortedFunc(maps.Keys(agents), func(a, b string) int { return cmp.Or(lastTry(a).Compare(lastTry(b)), cmp.Compare(a, b)) }) {
		switch at := (cache.AgentAtOrigin{Origin: origin, Agent: agents[origin].Role}); {
		case s.config.Copies.OptOutOf(sitekey.Host(origin)) != nil:
		case agents[origin].Private:
			private = append(private, at)
		default:
			shown = append(shown, at)
		}
	}
	return shown, private, nil
}

// rereadAll reads the first maxRereads of these origins' robots.txt files, side by side.
func (s *Service) rereadAll(ctx context.Context, origins []cache.AgentAtOrigin) []Reread {
	ctx, cancel := context.WithTimeout(ctx, rereadTime)
	defer cancel()
	rereads := make([]Reread, min(len(origins), maxRereads))
	var running sync.WaitGroup
	for i := range rereads {
		running.Go(func() { rereads[i] = s.reread(ctx, origins[i]) })
	}
	running.Wait()
	return rereads
}

func (s *Service) reread(ctx context.Context, at cache.AgentAtOrigin) Reread {
	outcome := Reread{URL: at.Origin + "/robots.txt"}
	refusal := recipe.AsRefusal(s.config.Gate.Recheck(ctx, s.config.Agents.ByRole(at.Agent), at.Origin))
	switch file := s.config.Copies.RobotsSummary(at.Origin); {
	case refusal != nil && refusal.Reason == recipe.Unavailable:
		s.config.Log.Error("a robots.txt could not be rechecked", "error", refusal)
		outcome.Reason, outcome.Detail = refusal.Reason, "Something went wrong on our side."
	case refusal != nil && refusal.Reason == recipe.CrawlDelay:
		outcome.Reason, outcome.RetryAfter = refusal.Reason, refusal.RetrySeconds()
		outcome.Detail = "Your server asked us to wait, with Retry-After. Check again after " +
			time.Now().Add(refusal.RetryAfter+time.Minute).UTC().Format("15:04 MST on 2 Jan") + "."
	case refusal != nil:
		outcome.Reason, outcome.Detail = refusal.Reason, refusal.Detail
	case file != nil && file.Failure != "":
		outcome.Reason, outcome.Detail = file.Failure, file.FailureDetail
	case file != nil && file.OddStatus != 0:
		outcome.Reason, outcome.Detail = recipe.RobotsUnreachable, oddAnswer(file.OddStatus)
	default:
		outcome.Read = true
		if file != nil && file.Status != http.StatusOK {
			outcome.Detail = fmt.Sprintf("It answered with status %d, which means that there is no such file.", file.Status)
		}
		file = s.config.Copies.Robots(at.Origin)
		if file != nil {
			outcome.Warnings = slices.Concat(s.bystanderWarnings(file), s.allowWarnings(file))
		}
	}
	return outcome
}

// oddAnswer says in words that a site answered with this status, and with something that was no robots.txt.
func oddAnswer(status int) string {
	if status == http.StatusOK {
		return "It answered with a web page in place of a robots.txt."
	}
	return fmt.Sprintf("It answered with status %d in place of a robots.txt, perhaps because of a firewall.", status)
}
