package importer

import (
	"net/url"
	"regexp"
	"strconv"

	"larder/internal/recipe"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

// maxRefreshSeconds tells a page that sends its reader on from one that ends an idle session.
const maxRefreshSeconds = 15

var errChallengePage = recipe.Refuse(recipe.Challenged, "The page leads to a check for bots, which we do not try to pass.")

var (
	// refreshSyntax is as lenient as browsers are with "0; url='/soup'".
	refreshSyntax = regexp.MustCompile(`(?is)^\s*(\d+)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))`)
	// challengeAnswer matches the addresses at which checks for bots let a visitor through.
	// Some come with status 200 and no header, so the gate cannot know them.
	challengeAnswer = regexp.MustCompile(`(?i)captcha|/cdn-cgi/|__cf_chl|/\.within\.website/|_incapsula_|bm-verify|goaway|` +
		`/(?:\.well-known/|_+|\.)?(?:bot-?|js-?|pass-|verify-)?challenge(?:[/?.]|$)|[?&]_*challenge\w*=`)
)

// refreshTarget returns where a Refresh header, else the page's meta refresh, sends a browser.
// It is nil when there is none, or it only loads the same page again.
func refreshTarget(response *fetch.Response, meta string) (*url.URL, error) {
	for _, refresh := range []string{response.Header.Get("Refresh"), meta} {
		parts := refreshSyntax.FindStringSubmatch(refresh)
		if parts == nil {
			continue
		}
		target, err := weburl.Resolve(response.URL, parts[2]+parts[3]+parts[4])
		if err != nil || target.String() == response.URL.String() {
			continue
		}
		if challengeAnswer.MatchString(target.RequestURI()) {
			return nil, errChallengePage
		}
		if seconds, err := strconv.Atoi(parts[1]); err == nil && seconds <= maxRefreshSeconds {
			return target, nil
		}
	}
	return nil, nil
}
