package fetch

import (
	"bytes"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"larder/internal/recipe"
)

var (
	errChallenged = recipe.Refuse(recipe.Challenged, "The site answered with a check for bots, which we do not try to pass.")
	errPriced     = recipe.Refuse(recipe.Paywalled, "The site asks crawlers for payment, which we do not offer.")
	errBlocked    = recipe.Refuse(recipe.NotPermitted, "The site's owner has blocked our crawler.")
)

// refuseGuard knows an answer that comes from a guard in front of the site, whatever its status.
// A price or a block is the owner's word and withdraws a copy. A challenge says nothing of the page.
// It leaves the body of a success unread.
func refuseGuard(answer *http.Response) *recipe.Refusal {
	status, header := answer.StatusCode, answer.Header
	has := func(name string) bool { return header.Get(name) != "" }
	is := func(name, value string) bool { return strings.EqualFold(strings.TrimSpace(header.Get(name)), value) }
	switch {
	case is("Crawler-Error", "CrawlerForbidden"): // Cloudflare's pay per crawl
		return errBlocked
	case status == http.StatusPaymentRequired && has("Crawler-Price"):
		return errPriced
	case has("Crawler-Error"), is("Cf-Mitigated", "challenge"),
		has("X-Amzn-Waf-Action"),
		has("Sg-Captcha"), // SiteGround
		is("X-Vercel-Mitigated", "challenge"),
		// DataDome marks the pages that it lets through as well.
		status == http.StatusForbidden && (has("X-Datadome") || has("X-Dd-B")),
		status == http.StatusForbidden && holdsChallenge(answer.Body):
		return errChallenged
	}
	return nil
}

// largestInterstitial is far above the size of these pages, and below that of most real ones.
const largestInterstitial = 32 << 10

// interstitialMarks are in the scripts of Imperva, Anubis and Cloudflare.
var interstitialMarks = []string{"_Incapsula_Resource", "/.within.website/", "anubis_challenge", "_cf_chl_opt"}

// Good pages load Fastly's assets too, so its challenge is known by the title as well.
const fastlyAssets = "/_fs-ch-"

var fastlyTitle = regexp.MustCompile(`(?i)<title[^>]*>\s*Client Challenge\s*</title>`)

// holdsChallenge reads the body of a 403, in which HUMAN's captcha counts too.
func holdsChallenge(body io.Reader) bool {
	// What could be read is enough to go by: the answer is a refusal either way.
	start, _ := io.ReadAll(io.LimitReader(body, 8*largestInterstitial))
	return bytes.Contains(start, []byte("px-captcha")) || isInterstitial(start)
}

// isInterstitial knows the challenges that come as a plain 200. Real pages can load the
// same scripts, so only a small one without structured data counts.
func isInterstitial(body []byte) bool {
	holds := func(text string) bool { return bytes.Contains(body, []byte(text)) }
	if holds(fastlyAssets) && fastlyTitle.Match(body) {
		return true
	}
	hasData := func() bool { return holds("schema.org") || holds("recipeIngredient") }
	return len(body) <= largestInterstitial && isHTML(body) && slices.ContainsFunc(interstitialMarks, holds) && !hasData()
}

func isHTML(body []byte) bool {
	return strings.HasPrefix(http.DetectContentType(bytes.TrimPrefix(body, []byte("\ufeff"))), "text/html")
}
