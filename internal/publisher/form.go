package publisher

import (
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larder/cache"
	"larder/internal/weburl"
)

// The limits of a removal request and of a reviewer's note.
const (
	MaxMessage = 4000 // characters
	MaxNote    = 2000 // characters
	MaxURLs    = 100
	maxEmail   = 254
	// maxQuoted keeps a message about a long address readable.
	maxQuoted = 80
)

// Form is a removal request as it was typed.
type Form struct {
	Email   string
	Message string
	// URLs may each hold several addresses, parted by white space. None means the whole site.
	URLs []string
}

// read returns the request that the form means, or all that is wrong with it.
func (f Form) read(domain string, isHeld func(url string) bool) (cache.Removal, Faults) {
	email, emailFaults := readEmail(f.Email)
	urls, urlFaults := readURLs(domain, f.URLs, isHeld)
	message, messageFaults := readText("message", f.Message, MaxMessage)
	return cache.Removal{Domain: domain, Email: email, URLs: urls, Message: message}, slices.Concat(emailFaults, urlFaults, messageFaults)
}

func readEmail(typed string) (string, Faults) {
	typed = strings.TrimPrefix(strings.TrimSpace(typed), "mailto:")
	if typed == "" {
		return "", faultIn("email", "Give an e-mail address at which the reviewer can reach you.")
	}
	if address, err := mail.ParseAddress(typed); err == nil && len(address.Address) <= maxEmail {
		if host := mailHost(address.Address); strings.Contains(host, ".") {
			return address.Address[:strings.LastIndexByte(address.Address, '@')+1] + host, nil
		}
	}
	return "", faultIn("email", "This is not one e-mail address of the form name@example.com.")
}

// mailHost returns what follows the @ in its one spelling, or "" if that is no host name.
func mailHost(address string) string {
	u, err := weburl.Exact(&url.URL{Scheme: "https", Host: address[strings.LastIndexByte(address, '@')+1:], Path: "/"})
	if err != nil {
		return ""
	}
	return u.Hostname()
}

// readText keeps lines and tabs, and drops the control characters that could disguise a text.
func readText(field, typed string, limit int) (string, Faults) {
	text := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, typed))
	if length := utf8.RuneCountInString(text); length > limit {
		return "", faultIn(field, "The %s has %d characters, and the limit is %d.", field, length, limit)
	}
	return text, nil
}

// Lists come pasted from e-mail and spreadsheets, with their bullets, numbers and commas.
var (
	bullet    = regexp.MustCompile(`^(-|\d{1,3}\)?)?$`)
	joinedURL = regexp.MustCompile(`(?i)[,;|](https?://|www\.)`)
)

func readURLs(domain string, typed []string, isHeld func(url string) bool) (urls []string, faults Faults) {
	for word := range strings.FieldsSeq(joinedURL.ReplaceAllString(strings.Join(typed, " "), " $1")) {
		if word = strings.TrimRight(strings.TrimLeft(word, `,;<"*•`), `,;>".`); bullet.MatchString(word) {
			continue
		}
		address := word
		if strings.HasPrefix(word, "/") && !strings.HasPrefix(word, "//") {
			address = originOf(domain) + word
		}
		u, err := weburl.Typed(address)
		switch {
		case err != nil:
			return nil, faultIn("urls", "“%.*s” is not a web address of at most %d characters.", maxQuoted, word, weburl.MaxLength)
		case !weburl.Within(u.Hostname(), domain):
			return nil, faultIn("urls", "“%.*s” is not a page of %s. Another site needs a request of its own.", maxQuoted, word, domain)
		case strings.Contains(word, "*"):
			return nil, faultIn("urls", "“%.*s” is a pattern. List each page, or close the whole section with a Disallow line in robots.txt.", maxQuoted, word)
		case u.RequestURI() == "/" && !isHeld(u.String()):
			// Approving it would leave every recipe in place, which the sender cannot mean.
			return nil, faultIn("urls", "“%.*s” is only the front page. To remove the whole site, list no pages.", maxQuoted, word)
		case !slices.Contains(urls, u.String()):
			urls = append(urls, u.String())
		}
		if len(urls) > MaxURLs {
			return nil, faultIn("urls", "A request can list %d pages at most. Send several, or list none to remove the whole site.", MaxURLs)
		}
	}
	return urls, nil
}

// originOf returns the https origin of a domain or IP address.
func originOf(domain string) string {
	if strings.Contains(domain, ":") {
		return "https://[" + domain + "]"
	}
	return "https://" + domain
}
