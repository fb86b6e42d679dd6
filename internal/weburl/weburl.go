// Package weburl gives URLs and domains the one spelling under which Larder knows them.
package weburl

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"larder/internal/recipe"
)

// MaxLength is the longest URL that Larder visits, in bytes.
const MaxLength = 2048

// Real host names hold underscores and double hyphens, which the strict profiles refuse.
var hostProfile = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.VerifyDNSLength(true))

var trackingParameters = []string{
	"_ga", "_gl", "_hsenc", "_hsmi", "ck_subscriber_id", "dclid", "epik", "fbclid", "gad_source", "gbraid", "gclid",
	"igsh", "igshid", "mc_cid", "mc_eid", "mibextid", "mkt_tok", "msclkid", "srsltid", "ttclid", "twclid", "wbraid", "yclid",
}

// Parse returns the URL under which a page is known: Exact, without tracking
// parameters. Its error is a *recipe.Refusal.
func Parse(raw string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil {
		return nil, recipe.Refuse(recipe.InvalidURL, "This is not a web address.")
	}
	return Exact(Untracked(u))
}

// Untracked returns u without its tracking parameters. The order and spelling
// of the others stay, since robots.txt rules depend on them.
func Untracked(u *url.URL) *url.URL {
	return without(u, func(name, _ string) bool {
		return strings.HasPrefix(name, "utm_") || slices.Contains(trackingParameters, name)
	})
}

// Unshared is Untracked for a link that a person pasted: it also drops what share buttons add.
// Links from feeds and searches keep these, since their names are short enough to be a site's own.
func Unshared(u *url.URL) *url.URL {
	return without(Untracked(u), func(name, value string) bool {
		return name == "si" || name == "ref" && value == "share"
	})
}

// without gives unwanted each parameter in lower case.
func without(u *url.URL, unwanted func(name, value string) bool) *url.URL {
	clean := *u
	clean.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(pair string) bool {
		name, value, _ := strings.Cut(strings.ToLower(pair), "=")
		return pair == "" || unwanted(name, value)
	}), "&")
	return &clean
}

// Exact returns an http or https URL without credentials in its one spelling:
// an ASCII lower-case host, and no default port, fragment or dot segments.
func Exact(raw *url.URL) (*url.URL, error) {
	u := (&url.URL{}).ResolveReference(raw)
	switch {
	case u.Scheme != "http" && u.Scheme != "https":
		return nil, recipe.Refuse(recipe.InvalidURL, "The address must start with http:// or https://.")
	case u.User != nil:
		return nil, recipe.Refuse(recipe.InvalidURL, "The address must not hold a user name or password.")
	}
	host, err := asciiHost(u.Hostname())
	if err != nil {
		return nil, recipe.Refuse(recipe.InvalidURL, "The address has no valid host name.")
	}
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if port := strings.TrimLeft(u.Port(), "0"); u.Port() != "" && u.Scheme+port != "http80" && u.Scheme+port != "https443" {
		host += ":" + port
	}
	u.Host, u.Fragment, u.RawFragment, u.ForceQuery = host, "", "", false
	u.RawQuery = escapeQuery(u.RawQuery)
	if u.Path == "" {
		u.Path = "/"
	}
	if len(u.String()) > MaxLength {
		return nil, recipe.Refuse(recipe.InvalidURL, "The address is longer than %d characters.", MaxLength)
	}
	return u, nil
}

// Resolve is Exact for a reference that may be relative to base.
func Resolve(base *url.URL, reference string) (*url.URL, error) {
	u, err := base.Parse(strings.TrimSpace(reference))
	if err != nil {
		return nil, err
	}
	return Exact(u)
}

// IsWeb reports whether u is an http or https URL with a host.
func IsWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }

// escapeQuery escapes what net/url leaves raw in a query, but a request line cannot hold.
func escapeQuery(query string) string {
	var escaped strings.Builder
	for _, b := range []byte(query) {
		if b <= ' ' || b > '~' {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

func asciiHost(host string) (string, error) {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.WithZone("").Unmap().String(), nil
	}
	host, err := hostProfile.ToASCII(strings.TrimSuffix(host, "."))
	if err != nil || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || strings.HasSuffix(host, ".") {
		return "", errors.New("not a host name")
	}
	return host, nil
}

var (
	leadingScheme = regexp.MustCompile(`^[^/?#]*://`)
	percentSign   = regexp.MustCompile(`%(?:[[:xdigit:]]{2})?`)
)

// Typed is Parse for an address that a person typed or pasted. The scheme may be left out, and a % may start no escape.
func Typed(text string) (*url.URL, error) {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "#")
	if address, err := netip.ParseAddr(text); err == nil && address.Is6() {
		text = "[" + text + "]"
	}
	page, query, _ := strings.Cut(text, "?")
	text = percentSign.ReplaceAllStringFunc(page, func(sign string) string {
		if sign == "%" {
			return "%25"
		}
		return sign
	}) + "?" + query
	if leadingScheme.MatchString(text) {
		return Parse(text)
	}
	text = strings.TrimPrefix(text, "//")
	// As browsers do: a port of its own is taken to speak plain HTTP.
	if u, err := url.Parse("//" + text); err == nil && u.Port() != "" && u.Port() != "443" {
		return Parse("http://" + text)
	}
	return Parse("https://" + text)
}

// Origin returns the scheme, host and port of u: what one robots.txt governs.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// Domain returns the site that a typed host name, IP address or URL names,
// without "www.". It refuses a public suffix, which is nobody's site.
func Domain(typed string) (string, error) {
	u, err := Typed(typed)
	if err != nil {
		return "", fmt.Errorf("%q is not a domain name or IP address", typed)
	}
	host := u.Hostname()
	if IsAddress(host) {
		return host, nil
	}
	if isPublicSuffix(host) {
		return "", fmt.Errorf("%q is a public suffix that many unrelated sites share; name one site under it", host)
	}
	if bare := strings.TrimPrefix(host, "www."); !isPublicSuffix(bare) {
		return bare, nil
	}
	return host, nil
}

// Registrable returns the domain that host is registered under, or host itself when there is none.
func Registrable(host string) string {
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && !IsAddress(host) {
		return domain
	}
	return host
}

// ViewPrefixes start the hosts that show another view of a site, such as that for phones.
var ViewPrefixes = []string{"www.", "m.", "mobile.", "amp.", "www1.", "www2.", "www3."}

// MainSite returns the site of which a host such as m.example.com is only another view, or else the host. It may have a port.
func MainSite(host string) string {
	for _, prefix := range ViewPrefixes {
		if main, isView := strings.CutPrefix(host, prefix); isView {
			if name, _, _ := strings.Cut(main, ":"); !isPublicSuffix(name) {
				return main
			}
		}
	}
	return host
}

// Within reports whether host is domain or one of its subdomains.
func Within(host, domain string) bool {
	return host == domain || !IsAddress(host) && strings.HasSuffix(host, "."+domain)
}

// SameSite reports whether one URL's host is the other's or under it, "www." aside, on the same port.
func SameSite(a, b *url.URL) bool {
	x, y := strings.TrimPrefix(a.Hostname(), "www."), strings.TrimPrefix(b.Hostname(), "www.")
	return a.Port() == b.Port() && Registrable(x) == Registrable(y) && (Within(x, y) || Within(y, x))
}

// IsAddress reports whether a host is an IP address.
func IsAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

func isPublicSuffix(host string) bool {
	suffix, _ := publicsuffix.PublicSuffix(host)
	return suffix == host && host != "localhost"
}
