package publisher

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"larder/internal/weburl"
)

// mistypedScheme matches "https//", "https:/", "https;//", "htps://" and the like, also when doubled.
var mistypedScheme = regexp.MustCompile(`(?i)^(?:h?t{1,3}p(s?)(?:[:;]?[/\\]+|:))+`)

// isQuoting reports whether a character is a quotation mark of any language, or one that cannot be seen.
func isQuoting(r rune) bool {
	return unicode.In(r, unicode.Quotation_Mark, unicode.White_Space, unicode.Cf) || strings.ContainsRune("<>`´", r)
}

// unquoted returns an address without the marks that set it off in a sentence.
func unquoted(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return isQuoting(r) || strings.ContainsRune(",;", r) })
	return strings.TrimRightFunc(text, func(r rune) bool { return isQuoting(r) || strings.ContainsRune(",;.!", r) })
}

func mendScheme(address string) string { return mistypedScheme.ReplaceAllString(address, "http$1://") }

// Domain returns the site that a host name, IP address or pasted URL names. The error is Faults.
func Domain(typed string) (string, error) {
	typed = unquoted(strings.Trim(unquoted(typed), "()"))
	if typed == "" {
		return "", FaultIn("domain", "Give the site's address, such as example.com.")
	}
	if len(typed) > weburl.MaxLength {
		return "", FaultIn("domain", "The address is longer than %d characters.", weburl.MaxLength)
	}
	u, err := weburl.Typed(mendScheme(typed))
	if err != nil {
		return "", FaultIn("domain", "“%.*s” is not a domain name. Give your site's address as a browser shows it, such as example.com.", maxQuoted, typed)
	}
	if domain, err := weburl.Domain(u.String()); err == nil {
		return domain, nil
	}
	// Words such as "kitchen" are top-level domains too, but whoever types one means a name.
	host := u.Hostname()
	_, listed := publicsuffix.PublicSuffix(host)
	looksLikeEnding := listed && utf8.RuneCountInString(host) <= len("com")
	if isOneWord(host) && !looksLikeEnding {
		return "", FaultIn("domain", "“%[1]s” lacks its ending. Give the whole address, such as %[1]s.com.", host)
	}
	return "", FaultIn("domain", "Many unrelated sites end in “%[1]s” (a public suffix). Put your own site's name before it, as in example.%[1]s.", host)
}

// isOneWord reports whether a host is a name without an ending.
func isOneWord(host string) bool { return !strings.ContainsAny(host, ".:") }

// originOf returns the https origin of a domain or IP address.
func originOf(domain string) string {
	if strings.Contains(domain, ":") {
		return "https://[" + domain + "]"
	}
	return "https://" + domain
}
