package publisher

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"larder/internal/store/removals"
	"larder/internal/store/sitekey"
	"larder/internal/weburl"
)

// maxLineFaults keeps the answer to a thoroughly wrong list readable.
const maxLineFaults = 10

// Lists come pasted from e-mail and spreadsheets, with their bullets, numbers and commas.
var (
	bullet    = regexp.MustCompile(`^([-–*•,;.<>"]+|\d{1,3}[.)])$`)
	rowNumber = regexp.MustCompile(`^\d{1,3}[,;]?$`)
	joinedURL = regexp.MustCompile(`(?i)[,;|](https?://|www\.)`)
)

// pageList reads the pages that a request lists.
type pageList struct {
	domain string
	isHeld func(url string) bool
}

// read returns no URLs, which means the whole site, only for a list that is blank.
func (l pageList) read(typed []string) (urls []string, faults Faults) {
	text, number := strings.Join(typed, "\n"), 0
	for line := range strings.Lines(text) {
		number++
		for _, word := range l.addressesOn(strings.TrimSpace(line)) {
			switch url, why := l.page(word); {
			case why != "":
				faults = append(faults, FaultIn("urls", "Line %d: “%.*s” %s", number, maxQuoted, word, why)...)
			case !slices.Contains(urls, url):
				urls = append(urls, url)
			}
			if len(faults) == maxLineFaults {
				return nil, faults
			}
			if len(urls) > MaxURLs {
				return nil, FaultIn("urls", "A request can list %d pages at most. Send several, or list none to remove the whole site.", MaxURLs)
			}
		}
	}
	if len(urls)+len(faults) == 0 && strings.TrimSpace(text) != "" {
		return nil, FaultIn("urls", "This list holds no address. Give each page's, or empty the list to remove the whole site.")
	}
	return urls, faults
}

func (l pageList) addressesOn(line string) (addresses []string) {
	if l.isHeld(line) {
		return []string{line}
	}
	words := strings.Fields(joinedURL.ReplaceAllString(line, " $1"))
	for i, word := range words {
		isMark := bullet.MatchString(word) || unquoted(word) == "" || i < len(words)-1 && rowNumber.MatchString(word)
		if !isMark {
			addresses = append(addresses, unquoted(strings.TrimLeft(word, "*•")))
		}
	}
	return addresses
}

// page returns the URL that a word means, or the end of a sentence that says why it means none.
func (l pageList) page(word string) (url, why string) {
	if l.isHeld(word) && weburl.Within(sitekey.Host(word), l.domain) {
		return word, ""
	}
	address := mendScheme(word)
	if strings.HasPrefix(word, "/") && !strings.HasPrefix(word, "//") {
		address = originOf(l.domain) + word
	}
	u, err := weburl.Typed(address)
	if len(address) > weburl.MaxLength {
		return "", fmt.Sprintf("is longer than %d characters.", weburl.MaxLength)
	}
	if err != nil || isOneWord(u.Hostname()) && u.Hostname() != l.domain {
		return "", fmt.Sprintf("is not a web address. Give the page's whole address, such as %s/soup.", originOf(l.domain))
	}
	u = weburl.Unshared(u)
	switch {
	case !weburl.Within(u.Hostname(), l.domain):
		return "", fmt.Sprintf("is not a page of %s. Another site needs a request of its own.", l.domain)
	case strings.Contains(word, "*"):
		return "", "is a pattern. List each page, or close the whole section with a Disallow line in robots.txt."
	case u.RequestURI() == "/" && !l.isHeld(u.String()):
		// Approving it would leave every recipe in place, which the sender cannot mean.
		return "", "is only the front page. To remove the whole site, list no pages."
	}
	return u.String(), ""
}

// ListedPage is a line of a request.
type ListedPage struct {
	URL string
	// NoCopy says that the line matches no shared copy or, once the request is decided, that it matched none then.
	NoCopy bool
}

// listedPages marks the lines of a request.
func (s *Service) listedPages(request removals.Request) (pages []ListedPage) {
	unmatched := request.Unmatched
	if request.Status == removals.Pending {
		unmatched = s.unmatched(request)
	}
	for _, url := range request.URLs {
		pages = append(pages, ListedPage{url, slices.Contains(unmatched, url)})
	}
	return pages
}

func (s *Service) unmatched(request removals.Request) []string {
	isHeld := func(urls []string) bool { return s.config.Copies.CountCopies(request.Domain, urls) > 0 }
	return slices.DeleteFunc(slices.Clone(request.URLs), func(url string) bool {
		return isHeld([]string{url}) || isHeld(s.withDestinations(request.Domain, []string{url}))
	})
}

// HeldPages returns the pages of the shared copies that a request's list covers or, once it is decided, covered then.
func (s *Service) HeldPages(request removals.Request) []string {
	if request.Status != removals.Pending || len(request.URLs) == 0 {
		return request.Covered
	}
	return s.config.Copies.CoveredPages(request.Domain, request.URLs)
}
