package robots

import (
	"cmp"
	"regexp"
	"strings"
)

// Use is the most that a publisher lets a crawler do with its content.
type Use int

// The levels of Content-Signal's "use" key. The stated ones rise in order.
const (
	UseUnstated  Use = iota
	UseImmediate     // keep nothing
	UseReference     // index, quote briefly and link back
	UseFull          // reproduce
)

var uses = map[string]Use{"immediate": UseImmediate, "reference": UseReference, "full": UseFull}

// Signals holds the values of Content-Signal and Content-Usage that bear on keeping a copy.
type Signals struct {
	// NoSearch is set by Content-Signal's "search=no" and Content-Usage's "search=n".
	NoSearch bool
	Use      Use
}

// ForbidKeeping returns the signal, if any, under which no copy may be kept.
func (s Signals) ForbidKeeping() (signal string, forbidden bool) {
	switch {
	case s.NoSearch:
		return "search=no", true
	case s.Use == UseImmediate:
		return "use=immediate", true
	}
	return "", false
}

// ForbidSteps reports whether a copy must link out for its steps.
func (s Signals) ForbidSteps() bool { return s.Use == UseReference }

// With returns the stricter of each value.
func (s Signals) With(other Signals) Signals {
	s.NoSearch = s.NoSearch || other.NoSearch
	if s.Use == UseUnstated || other.Use != UseUnstated && other.Use < s.Use {
		s.Use = other.Use
	}
	return s
}

// A statement gives the value of one topic for the paths that match.
type statement struct {
	paths pattern
	topic topic
	says  Signals
}

// On each topic the longest matching path decides, and among equals the strictest statement.
type topic int

const (
	signalledSearch topic = iota
	signalledUse
	// usage is a whole Content-Usage line, which replaces those for shorter paths even if it leaves "search" out.
	usage
	topics
)

var (
	signalPair = regexp.MustCompile(`([\w-]+)\s*=\s*["']?(\w+)`)
	// The draft knows only lower-case keys, and the tokens y and n.
	usageNoSearch = regexp.MustCompile(`(^|[\s,])search\s*=\s*n($|[\s,;])`)
)

// appendStatements reads the value of a Content-Signal or Content-Usage line or header, which may start with a path.
func appendStatements(all []statement, kind field, value string) []statement {
	var paths pattern
	value = strings.TrimSpace(value)
	if end := strings.IndexAny(value, " \t"); end > 0 && (value[0] == '/' || value[0] == '*') {
		paths, value = compile(value[:end]), value[end:]
	}
	if kind == usageField {
		return append(all, statement{paths, usage, Signals{NoSearch: usageNoSearch.MatchString(value)}})
	}
	for _, pair := range signalPair.FindAllStringSubmatch(strings.ToLower(value), -1) {
		switch key, value := pair[1], pair[2]; {
		case key == "search" && (value == "yes" || value == "no"):
			all = append(all, statement{paths, signalledSearch, Signals{NoSearch: value == "no"}})
		case key == "use" && uses[value] != UseUnstated:
			all = append(all, statement{paths, signalledUse, Signals{Use: uses[value]}})
		}
	}
	return all
}

func signalsAt(statements []statement, pathAndQuery string) (signals Signals) {
	if len(statements) == 0 {
		return signals
	}
	path := normalizeTarget(pathAndQuery)
	var deciding [topics]statement
	for _, s := range statements {
		if !s.paths.matches(path) {
			continue
		}
		// No path and "/" both mean the whole site.
		switch best := &deciding[s.topic]; cmp.Compare(max(len(s.paths), 1), max(len(best.paths), 1)) {
		case 1:
			*best = s
		case 0:
			best.says = best.says.With(s.says)
		}
	}
	for _, s := range deciding {
		signals = signals.With(s.says)
	}
	return signals
}
