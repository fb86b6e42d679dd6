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
	file  *File
	agent string
	rules []rule // by precedence, so the first match decides
	delay time.Duration
	// statements are the Content-Signal and Content-Usage lines.
	statements []statement
}

type rule struct {
	pattern pattern
	text    string
	line    int32
	allows  bool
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
func (f *File) For(token string) *Rules {
	merged := &Rules{file: f, agent: f.addressed(token)}
	for rec := range merged.records {
		switch rec.field {
		case delayField:
			merged.delay = max(merged.delay, parseDelay(rec.value))
		case signalField, usageField:
			merged.statements = appendStatements(merged.statements, rec.field, rec.value)
		case allowField, disallowField:
			if rec.value != "" {
				merged.rules = append(merged.rules, rule{compile(rec.value), rec.Text, int32(rec.Number), rec.field == allowField})
			}
		}
	}
	slices.SortStableFunc(merged.rules, func(a, b rule) int { return cmp.Compare(b.precedence(), a.precedence()) })
	return merged
}

// addressed returns the name under which the file speaks to a token: itself, "*" or "".
func (f *File) addressed(token string) string {
	for _, agent := range []string{token, everyAgent} {
		if f.whole().names(agent) {
			return agent
		}
	}
	return ""
}

// records yields the lines that apply to the agent, in the file's order.
func (r *Rules) records(yield func(record) bool) {
	for g := range r.file.groups {
		if !g.preamble && !g.names(r.agent) {
			continue
		}
		// A Crawl-delay does not end a group, yet publishers list agents with a delay each
		// and no rule between: so a delay belongs to the agents named since the delay before it.
		named, afterDelay := false, false
		for _, rec := range g.records {
			applies := true
			switch rec.field {
			case agentField:
				applies = rec.names(r.agent)
				named, afterDelay = applies || named && !afterDelay, false
			case delayField:
				applies, afterDelay = named, true
			case allowField, disallowField:
				applies = !g.preamble
			case sitemapField:
				applies = false
			}
			if applies && !yield(rec) {
				return
			}
		}
	}
}

func (s span) names(agent string) bool {
	for _, rec := range s.records {
		if rec.names(agent) {
			return true
		}
	}
	return false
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
	if r.allows {
		return 2*len(r.pattern) + 1
	}
	return 2 * len(r.pattern)
}

// Check decides on a path with its query, as url.URL.RequestURI gives it.
// It does not allocate unless the path holds escapes or non-ASCII bytes.
func (r *Rules) Check(pathAndQuery string) Verdict {
	if path := normalizeTarget(pathAndQuery); path != "/robots.txt" {
		for i := range r.rules {
			if rule := &r.rules[i]; rule.pattern.matches(path) {
				return Verdict{rule.allows, rule.text, int(rule.line)}
			}
		}
	}
	return Verdict{Allowed: true}
}

// CrawlDelay returns the longest delay asked of the agent, at most a year.
func (r *Rules) CrawlDelay() time.Duration { return r.delay }

// Signals returns what the Content-Signal and Content-Usage lines say of a path with its query.
func (r *Rules) Signals(pathAndQuery string) Signals { return signalsAt(r.statements, pathAndQuery) }

// Describe returns the group that applies and its lines.
func (r *Rules) Describe() Description {
	description := Description{Group: r.agent}
	for rec := range r.records {
		description.Lines = append(description.Lines, rec.Line)
	}
	return description
}

// Size returns an upper estimate of the bytes that the rules hold on to.
func (r *Rules) Size() int {
	const perEntry, fixed = 48, 512
	size := fixed + len(r.file.text) + perEntry*(cap(r.rules)+cap(r.statements))
	for _, rule := range r.rules {
		size += len(rule.pattern)
	}
	return size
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
