package robots

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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

// Signals holds the Content-Signal values that bear on keeping a copy.
type Signals struct {
	// NoSearch is set by "search=no".
	NoSearch bool
	Use      Use
}

var signalPair = regexp.MustCompile(`([\w-]+)\s*=\s*["']?(\w+)`)

// add tightens the signals by one Content-Signal line.
func (s *Signals) add(line string) {
	for _, pair := range signalPair.FindAllStringSubmatch(strings.ToLower(line), -1) {
		switch key, value := pair[1], pair[2]; key {
		case "search":
			s.NoSearch = s.NoSearch || value == "no"
		case "use":
			if use, known := uses[value]; known && (s.Use == UseUnstated || use < s.Use) {
				s.Use = use
			}
		}
	}
}

// Directives are the words of X-Robots-Tag and robots meta elements that are meant for one agent.
type Directives []string

// HeaderDirectives returns those in the values of X-Robots-Tag that are for all agents or for this token.
func HeaderDirectives(token string, xRobotsTag []string) (found Directives) {
	for _, list := range xRobotsTag {
		found = append(found, directivesFor(token, list)...)
	}
	return found
}

// MetaDirectives is HeaderDirectives for one <meta name content> element.
func MetaDirectives(token, name, content string) Directives {
	if !addresses(strings.TrimSpace(name), token) {
		return nil
	}
	return directivesFor(token, content)
}

// ForbidKeeping returns the first noindex, none or noarchive.
func (d Directives) ForbidKeeping() (directive string, forbidden bool) {
	for _, word := range d {
		if word == "noindex" || word == "none" || word == "noarchive" {
			return word, true
		}
	}
	return "", false
}

// ForbidPictures reports whether a page's images are not to be kept.
func (d Directives) ForbidPictures() bool { return slices.Contains(d, "noimageindex") }

func addresses(name, token string) bool {
	return name == everyAgent || strings.EqualFold(name, "robots") || strings.EqualFold(name, token)
}

var directiveWord = regexp.MustCompile(`([^\s,;:"']+)\s*(:?)`)

// directivesFor reads a list in which "name:" either opens a directive's
// value ("max-image-preview: none") or names the agent for all that follows.
func directivesFor(token, list string) (found Directives) {
	forUs, isValue := true, false
	for _, match := range directiveWord.FindAllStringSubmatch(strings.ToLower(list), -1) {
		word, colon := match[1], match[2] != ""
		switch {
		case isValue:
			isValue = false
		case colon && (strings.HasPrefix(word, "max-") || word == "unavailable_after"):
			isValue = true
		case colon && !strings.ContainsFunc(word, unicode.IsLetter) && word != everyAgent:
			// The time of day in unavailable_after.
		case colon:
			forUs = addresses(word, token)
		case forUs:
			found = append(found, word)
		}
	}
	return found
}
