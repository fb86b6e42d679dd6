package publisher

import (
	"net/mail"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larder/internal/store/removals"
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
func (f Form) read(domain string, isHeld func(url string) bool) (removals.Request, Faults) {
	email, emailFaults := readEmail(f.Email)
	urls, urlFaults := pageList{domain, isHeld}.read(f.URLs)
	message, messageFaults := readText("message", f.Message, MaxMessage)
	return removals.Request{Domain: domain, Email: email, URLs: urls, Message: message}, slices.Concat(emailFaults, urlFaults, messageFaults)
}

func readEmail(typed string) (string, Faults) {
	typed = strings.TrimPrefix(strings.TrimSpace(typed), "mailto:")
	if typed == "" {
		return "", FaultIn("email", "Give an e-mail address at which the reviewer can reach you.")
	}
	if address, err := mail.ParseAddress(typed); err == nil && len(address.Address) <= maxEmail {
		if host := mailHost(address.Address); strings.Contains(host, ".") {
			return address.Address[:strings.LastIndexByte(address.Address, '@')+1] + host, nil
		}
	}
	return "", FaultIn("email", "This is not one e-mail address of the form name@example.com.")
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
		return "", FaultIn(field, "The %s has %d characters, and the limit is %d.", field, length, limit)
	}
	return text, nil
}
