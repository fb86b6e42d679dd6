package fetch

import (
	"bytes"
	"net/http"
	"slices"
	"strings"

	"larder/internal/recipe"
)

var (
	errChallenged = recipe.Refuse(recipe.Challenged, "The site answered with a check for bots, which we do not try to pass.")
	errPriced     = recipe.Refuse(recipe.Paywalled, "The site asks crawlers for payment, which we do not offer.")
	errBlocked    = recipe.Refuse(recipe.NotPermitted, "The site's owner has blocked our crawler.")
)

// refuseGuard knows by its headers an answer that comes from a guard in front of the site, whatever its status.
// A price or a block is the owner's word and withdraws a copy. A challenge says nothing of the page.
func refuseGuard(status int, header http.Header) error {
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
		status == http.StatusForbidden && (has("X-Datadome") || has("X-Dd-B")):
		return errChallenged
	}
	return nil
}

// largestInterstitial is far above the size of these pages, and below that of most real ones.
const largestInterstitial = 32 << 10

// interstitialMarks are in the scripts of Imperva, Anubis and Cloudflare.
var interstitialMarks = []string{"_Incapsula_Resource", "/.within.website/", "anubis_challenge", "_cf_chl_opt"}

// isInterstitial knows the challenges that come as a plain 200. Real pages can load the
// same scripts, so only a small one without structured data counts.
func isInterstitial(body []byte) bool {
	holds := func(text string) bool { return bytes.Contains(body, []byte(text)) }
	return len(body) <= largestInterstitial && isHTML(body) && slices.ContainsFunc(interstitialMarks, holds) &&
		!holds("schema.org") && !holds("recipeIngredient")
}

func isHTML(body []byte) bool {
	return strings.HasPrefix(http.DetectContentType(bytes.TrimPrefix(body, []byte("\ufeff"))), "text/html")
}
