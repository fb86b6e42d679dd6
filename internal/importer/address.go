package importer

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/xurls/v2"

	"larder/internal/recipe"
	"larder/internal/weburl"
)

// maxPasted leaves room for a share sheet's text around the longest URL, in characters.
const maxPasted = 2 * weburl.MaxLength

// unlistedHost is an address without a scheme whose host has no public suffix, such as kitchen.lan/soup.
var unlistedHost = regexp.MustCompile(`^[\w-]+((\.[\w-]+)+|(\.[\w-]+)*:\d+)/\S*$`)

// invisibles are the zero-width spaces and direction marks that messaging apps put around an address.
var invisibles = regexp.MustCompile(`[\x{200b}\x{2060}\x{feff}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// prose is what share texts glue to an address and no address holds: curly quotes,
// full-width punctuation, an ellipsis, emoji. An apostrophe within a word may be a slug's.
var prose = regexp.MustCompile(`[“”„«»‹›‘…\x{3001}\x{3002}\x{3008}-\x{3011}\x{ff01}\x{ff08}\x{ff09}\x{ff0c}\x{ff1a}\x{ff1b}\x{ff1f}\p{So}\x{1f3fb}-\x{1f3ff}\x{fe0f}]|’\B`)

// mention is an address as it stands in a text.
type mention struct {
	text       string
	start, end int
}

func (m mention) hasScheme() bool { return strings.Contains(m.text, "://") }

// mentions finds the addresses in a text, with or without a scheme, but no e-mail addresses.
func mentions(text string) (found []mention) {
	text = blankProse(text)
	for _, at := range xurls.Relaxed().FindAllStringIndex(text, -1) {
		m := mention{text[at[0]:at[1]], at[0], at[1]}
		if host, _, _ := strings.Cut(m.text, "/"); !strings.Contains(host, "@") && !strings.HasSuffix(text[:m.start], "@") {
			found = append(found, m)
		}
	}
	return found
}

// blankProse keeps every position in the text as it is.
func blankProse(text string) string {
	return prose.ReplaceAllStringFunc(text, func(sign string) string { return strings.Repeat(" ", len(sign)) })
}

// findURL returns the one address in what a person pasted.
func findURL(pasted string) (*url.URL, error) {
	if utf8.RuneCountInString(pasted) > maxPasted {
		return nil, recipe.Refuse(recipe.InvalidURL, "The text is longer than %d characters. Paste only the recipe's address.", maxPasted)
	}
	pasted = blankProse(strings.ReplaceAll(invisibles.ReplaceAllString(pasted, ""), "&amp;", "&"))
	found := mentions(pasted)
	// A bare name beside a fuller address is the site's name in the share text.
	for _, fuller := range []func(mention) bool{mention.hasScheme, func(m mention) bool { return strings.Contains(m.text, "/") }} {
		if slices.ContainsFunc(found, fuller) {
			found = slices.DeleteFunc(found, func(m mention) bool { return !fuller(m) })
		}
	}
	if bare := strings.TrimSpace(pasted); len(found) == 0 && unlistedHost.MatchString(bare) {
		return weburl.Typed(bare)
	}
	var only *url.URL
	for _, m := range found {
		u, err := weburl.Typed(withRestOfWord(pasted, m))
		if err != nil {
			return nil, err
		}
		u = unwrap(u)
		if only != nil && *weburl.Unshared(only) != *weburl.Unshared(u) {
			return nil, recipe.Refuse(recipe.InvalidURL, "The text holds more than one web address. Paste only the recipe's.")
		}
		only = u
	}
	if only == nil {
		return nil, recipe.Refuse(recipe.InvalidURL, "There is no web address in this text. Paste the address of a recipe's page.")
	}
	return only, nil
}

// withRestOfWord keeps whole an address that is all of the text, though it has characters that end one in prose.
func withRestOfWord(pasted string, m mention) string {
	whole := strings.TrimSpace(pasted)
	if strings.HasPrefix(whole, m.text) && len(strings.Fields(whole)) == 1 && strings.Trim(whole[len(m.text):], ".,;:!?)") != "" {
		return whole
	}
	return m.text
}

// wrappers maps the redirectors that carry their target in a parameter to that parameter's names.
var wrappers = map[string][]string{
	"youtube.com/redirect":        {"q"},
	"google.com/url":              {"q", "url"},
	"facebook.com/l.php":          {"u"},
	"messenger.com/l.php":         {"u"},
	"instagram.com/":              {"u"},
	"threads.net/":                {"u"},
	"threads.com/":                {"u"},
	"tiktok.com/link/v2":          {"target"},
	"pinterest.com/offsite/":      {"url"},
	"linkedin.com/redir/redirect": {"url"},
	"umblr.com/redirect":          {"z"},
	"outlook.com/":                {"url"},
	"redirectingat.com/":          {"url"},
}

// unwrap returns the target of a redirector without asking it. Each round makes the URL shorter.
func unwrap(u *url.URL) *url.URL {
	site := weburl.Registrable(u.Hostname())
	if strings.HasPrefix(site, "google.") {
		// It has a domain in each country.
		site = "google.com"
	}
	for _, parameter := range wrappers[site+u.Path] {
		if target, err := weburl.Typed(u.Query().Get(parameter)); err == nil {
			return unwrap(target)
		}
	}
	return u
}
