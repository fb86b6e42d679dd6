package robots

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const everyAgent = "*"

// longestDelay keeps sums of delays and times far from overflow.
const longestDelay = 365 * 24 * time.Hour

// Rules is what one robots.txt says to one agent. It never changes.
type Rules struct {
	agent   string
	lines   []Line
	rules   []rule // by precedence, so the first match decides
	delay   time.Duration
	signals Signals
}

type rule struct {
	pattern pattern
	verdict Verdict
}

// Verdict says whether a path may be fetched, and why.
type Verdict struct {
	Allowed bool
	// Rule is the deciding line as written, without its comment; "" if none matched.
	Rule string
	// Line is the number of that line, from 1.
	Line int
}

// Line is a line of a robots.txt as written, without its comment.
type Line struct {
	Number int
	Text   string
}

// Description shows a publisher how their file is read.
type Description struct {
	// Group is the agent's token, "*", or "" when no group applies.
	Group string
	// Lines are the lines that apply, in the file's order.
	Lines []Line
}

// For returns the merged groups that name the token, or else those for "*".
// The result is kept, so further calls cost one map lookup.
func (f *File) For(token string) *Rules {
	kept, ok := f.byToken.Load(token)
	if !ok {
		rules := f.merge(token)
		if rules.agent == "" {
			rules = f.merge(everyAgent)
		}
		kept, _ = f.byToken.LoadOrStore(token, rules)
	}
	return kept.(*Rules)
}

func (f *File) merge(agent string) *Rules {
	merged := &Rules{}
	merged.add(f.preamble)
	for _, g := range f.groups {
		if slices.ContainsFunc(g, func(rec record) bool { return rec.names(agent) }) {
			merged.agent = agent
			merged.add(g)
		}
	}
	slices.SortStableFunc(merged.rules, func(a, b rule) int { return cmp.Compare(b.precedence(), a.precedence()) })
	return merged
}

// add takes in a group that names the agent. A Crawl-delay does not end a
// group, yet publishers list agents with a delay each and no rule between:
// so a delay belongs to the agents named since the delay before it.
func (r *Rules) add(g group) {
	named, afterDelay := false, false
	for _, rec := range g {
		switch rec.field {
		case agentField:
			ours := rec.names(r.agent)
			named, afterDelay = ours || named && !afterDelay, false
			if !ours {
				continue
			}
		case delayField:
			afterDelay = true
			if !named {
				continue
			}
			r.delay = max(r.delay, parseDelay(rec.value))
		case signalField:
			r.signals.add(rec.value)
		case allowField, disallowField:
			if rec.value != "" {
				r.rules = append(r.rules, rule{compile(rec.value), Verdict{rec.field == allowField, rec.Text, rec.Number}})
			}
		}
		r.lines = append(r.lines, rec.Line)
	}
}

func (rec record) names(agent string) bool {
	if rec.field != agentField || rec.value == "" || agent == "" {
		return false
	}
	if agent == everyAgent {
		return strings.Fields(rec.value)[0] == everyAgent
	}
	return strings.EqualFold(Token(rec.value), agent)
}

// precedence ranks the longer rule first, and Allow first among equals.
func (r rule) precedence() int {
	if r.verdict.Allowed {
		return 2*r.pattern.length + 1
	}
	return 2 * r.pattern.length
}

// Check decides on a path with its query, as url.URL.RequestURI gives it.
// It does not allocate unless the path holds escapes or non-ASCII bytes.
func (r *Rules) Check(pathAndQuery string) Verdict {
	path := normalize(pathAndQuery)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	if path != "/robots.txt" {
		for i := range r.rules {
			if r.rules[i].pattern.matches(path) {
				return r.rules[i].verdict
			}
		}
	}
	return Verdict{Allowed: true}
}

// CrawlDelay returns the longest delay asked of the agent, at most a year.
func (r *Rules) CrawlDelay() time.Duration { return r.delay }

// Signals returns the strictest Content-Signal values of the groups that apply.
func (r *Rules) Signals() Signals { return r.signals }

// Describe returns the group that applies and its lines.
func (r *Rules) Describe() Description {
	return Description{Group: r.agent, Lines: slices.Clone(r.lines)}
}

var delaySeconds = regexp.MustCompile(`(?i)^\+?((?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*(?:s|secs?|seconds?)?;?$`)

// parseDelay returns 0 for a value that is not a number of seconds.
func parseDelay(value string) time.Duration {
	match := delaySeconds.FindStringSubmatch(value)
	if match == nil {
		return 0
	}
	// The only possible error is of range, and comes with infinity.
	seconds, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
	return time.Duration(min(seconds, longestDelay.Seconds()) * float64(time.Second))
}
