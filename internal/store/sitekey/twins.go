package sitekey

import (
	"slices"
	"strings"

	"larder/internal/weburl"
)

// A page's twins are its other views: for phones, as AMP, or for printing. A listed page covers them, and they cover it.

// twinValues holds the parameters that ask for a twin, each with the values that mean so. Any other value may name a page.
var twinValues = map[string][]string{
	"m":     {"0", "1"},
	"amp":   {"", "1", "true", "yes", "on"},
	"print": {"", "1", "true", "yes", "on", "print"},
}

// page is what all the twins of an address share, less the query. A front page has no path.
type page struct{ host, path string }

// query is an address's parameters, with those that ask for a twin set apart.
type query struct {
	pairs     []string
	twinNames []string
}

func readLoose(loose string) (p page, q query) {
	address, parameters, _ := strings.Cut(loose, "?")
	host, _, _ := strings.Cut(address, "/")
	path := strings.TrimSuffix(address[len(host):], "/amp")
	if strings.HasPrefix(path, "/amp/") {
		path = path[len("/amp"):]
	}
	for pair := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return r == '&' }) {
		if name, value, _ := strings.Cut(pair, "="); slices.Contains(twinValues[name], strings.ToLower(value)) {
			q.twinNames = append(q.twinNames, name)
		} else {
			q.pairs = append(q.pairs, pair)
		}
	}
	return page{weburl.MainSite(host), path}, q
}

// covers reports whether a listed query takes in one that was met, which may have more parameters.
func (q query) covers(met query) bool {
	// Beside ?m=6, a listed ?m=1 is one page of several.
	namesAnotherPage := func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(q.twinNames, name)
	}
	isLacking := func(pair string) bool { return !slices.Contains(met.pairs, pair) }
	return !slices.ContainsFunc(q.pairs, isLacking) && !slices.ContainsFunc(met.pairs, namesAnotherPage)
}

// Listed is a set of pages that publishers have listed.
type Listed map[page][]query

// NewListed returns the set of these pages, each as Loose gives it.
func NewListed(loose []string) Listed {
	listed := Listed{}
	for _, address := range loose {
		p, q := readLoose(address)
		listed[p] = append(listed[p], q)
	}
	return listed
}

// Covers reports whether an address is a listed page, a twin of one, or either with more parameters.
func (l Listed) Covers(address string) bool {
	if len(l) == 0 {
		return false
	}
	p, met := readLoose(Loose(address))
	return slices.ContainsFunc(l[p], func(listed query) bool {
		// A front page covers no others, since some sites name every page as "/?p=123".
		if p.path == "" && len(listed.pairs) == 0 {
			return len(met.pairs) == 0
		}
		return listed.covers(met)
	})
}

// CoveringPrefixes returns the prefixes under which lies the Loose form of every listed page that covers an address.
func CoveringPrefixes(address string) []string {
	p, _ := readLoose(Loose(address))
	prefixes := make([]string, 0, 2+2*len(weburl.ViewPrefixes))
	for _, page := range []string{p.host + p.path, p.host + "/amp" + p.path} {
		prefixes = append(prefixes, page)
		for _, view := range weburl.ViewPrefixes {
			prefixes = append(prefixes, view+page)
		}
	}
	return prefixes
}

// bareBrackets gives an IPv6 address back what Loose has escaped.
var bareBrackets = strings.NewReplacer("%5B", "[", "%5D", "]")

// Places returns the LoosePaths at which the pages and their twins may be served, by MainHost and port.
// An address may be marked as a twin twice over: www.m.example.com/amp/pie/amp.
func (l Listed) Places() map[string][]string {
	places := map[string][]string{}
	for p := range l {
		host := bareBrackets.Replace(p.host)
		places[host] = append(places[host], p.path, p.path+"/amp", "/amp"+p.path, "/amp"+p.path+"/amp")
	}
	return places
}

// MainHost returns the host of which one is a view, as Places has it.
func MainHost(host string) string { return weburl.MainSite(strings.TrimPrefix(host, "www.")) }

// Views returns the hosts that have this MainHost.
func Views(main string) []string {
	views := []string{main}
	for _, prefix := range weburl.ViewPrefixes {
		views = append(views, prefix+main, "www."+prefix+main)
	}
	return views
}

// ListOf returns the set of the pages at these URLs.
func ListOf(urls ...string) Listed {
	loose := make([]string, len(urls))
	for i, address := range urls {
		loose[i] = Loose(address)
	}
	return NewListed(loose)
}

// Reach returns the domain under which lies all that a removal covers. A listed page's twins may be on the main site.
func Reach(domain string, urls []string) string {
	if len(urls) == 0 {
		return domain
	}
	return weburl.MainSite(domain)
}
