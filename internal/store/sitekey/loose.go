package sitekey

import (
	"net/url"
	"slices"
	"strings"
)

// viewParameters ask a blog for another view of the same page.
var viewParameters = []string{"m", "amp", "print"}

// Loose drops the differences that a publisher who lists a page does not mean: the
// scheme, "www.", a last slash, the spelling of escapes, and the view and order of parameters.
func Loose(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	page, query, _ := strings.Cut(strings.TrimPrefix(rest, "www."), "?")
	if page = respell(strings.TrimRight(page, "/")); query == "" {
		return page
	}
	var pairs []string
	for pair := range strings.SplitSeq(strings.ReplaceAll(query, "+", "%20"), "&") {
		if name, _, _ := strings.Cut(pair, "="); pair != "" && !slices.Contains(viewParameters, name) {
			pairs = append(pairs, respell(pair))
		}
	}
	slices.Sort(pairs)
	return strings.TrimSuffix(page+"?"+strings.Join(pairs, "&"), "?")
}

// LoosePath is the part of Loose between the host and the query. A listed URL covers only URLs that share it.
func LoosePath(address string) string {
	_, path := Split(address)
	path, _, _ = strings.Cut(path, "?")
	return respell(strings.TrimRight(path, "/"))
}

// BareHost is Host without "www.". A listed URL covers only URLs that share it.
func BareHost(address string) string { return strings.TrimPrefix(Host(address), "www.") }

func isPlain(path string) bool {
	for i := range len(path) {
		if c := path[i]; (c < 'a' || c > 'z') && (c < '-' || c > '9') && (c < 'A' || c > 'Z') && c != '_' {
			return false
		}
	}
	return true
}

func respell(escaped string) string {
	if isPlain(escaped) {
		return escaped
	}
	plain, err := url.PathUnescape(escaped)
	if err != nil {
		return escaped
	}
	return (&url.URL{Path: plain}).EscapedPath()
}

// IsListed reports whether a listed URL covers this one, which may have more parameters.
// A front page covers no others, since some sites name every page as "/?p=123".
func IsListed(address string, listed func(loose string) bool) bool {
	loose := Loose(address)
	page, query, hasQuery := strings.Cut(loose, "?")
	if exact := listed(loose); exact || !hasQuery {
		return exact
	}
	return strings.Contains(page, "/") && listed(page) ||
		slices.ContainsFunc(strings.Split(query, "&"), func(pair string) bool { return listed(page + "?" + pair) })
}

// Covering returns the test of whether a removal of these URLs takes a page. With none, it takes every page.
func Covering(urls []string) func(address string) bool {
	listed := map[string]bool{}
	for _, url := range urls {
		listed[Loose(url)] = true
	}
	return func(address string) bool {
		return len(urls) == 0 || IsListed(address, func(loose string) bool { return listed[loose] })
	}
}
