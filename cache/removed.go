package cache

import (
	"net/url"
	"slices"
	"strings"
)

// viewParameters ask a blog for another view of the same page.
var viewParameters = []string{"m", "amp", "print"}

// looseURL drops the differences that a publisher who lists a page does not mean: the
// scheme, "www.", a last slash, the spelling of escapes, and the view and order of parameters.
func looseURL(address string) string {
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

func respell(escaped string) string {
	plain, err := url.PathUnescape(escaped)
	if err != nil {
		return escaped
	}
	return (&url.URL{Path: plain}).EscapedPath()
}

// isListed reports whether a listed URL covers this one, which may have more parameters.
// A front page covers no others, since some sites name every page as "/?p=123".
func isListed(address string, listed func(loose string) bool) bool {
	loose := looseURL(address)
	page, query, hasQuery := strings.Cut(loose, "?")
	if exact := listed(loose); exact || !hasQuery {
		return exact
	}
	return strings.Contains(page, "/") && listed(page) ||
		slices.ContainsFunc(strings.Split(query, "&"), func(pair string) bool { return listed(page + "?" + pair) })
}
