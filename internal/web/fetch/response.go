package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/web/robots"
	"larder/internal/webdate"
	"larder/internal/weburl"
)

var errTooSlow = recipe.Refuse(recipe.Unreachable, "The site did not answer within %d seconds.", Timeout/time.Second)

// Directives returns what the response's headers tell an agent.
func (r *Response) Directives(agent *Agent) robots.Directives {
	return robots.HeaderDirectives(agent.Token, r.URL.RequestURI(), r.Header)
}

var maxAgeDirective = regexp.MustCompile(`(?:^|[,;\s])max-age\s*=\s*"?(\d+)`)

// FreshFor returns how long the response's headers say that it need not be asked for again.
func (r *Response) FreshFor() time.Duration {
	control := strings.ToLower(strings.Join(r.Header.Values("Cache-Control"), ","))
	if strings.Contains(control, "no-cache") || strings.Contains(control, "no-store") {
		return 0
	}
	if match := maxAgeDirective.FindStringSubmatch(control); match != nil {
		return max(waitIn(match[1])-waitIn(r.Header.Get("Age")), 0)
	}
	return min(max(time.Until(webdate.Parse(r.Header.Get("Expires"))), 0), budget.MaxRetryAfter)
}

// readRedirect fills in Redirect and Permanent, if the response is a redirect.
func (r *Response) readRedirect() (err error) {
	switch r.status {
	case http.StatusMovedPermanently, http.StatusPermanentRedirect:
		r.Permanent = true
	case http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect:
	default:
		return nil
	}
	r.Redirect, err = weburl.Resolve(r.URL, r.Header.Get("Location"))
	if err != nil {
		return recipe.Refuse(recipe.Unreachable, "The site redirects to something that is not a plain web address.")
	}
	return nil
}

func (g *Gate) readResource(ctx context.Context, request Request, response *Response, body io.Reader) error {
	use := func() error {
		if request.Use == nil {
			return nil
		}
		return request.Use(response)
	}
	response.Validators = cache.Validators{ETag: response.Header.Get("Etag"), LastModified: response.Header.Get("Last-Modified")}
	if response.status == http.StatusNotModified && request.Validators != (cache.Validators{}) {
		response.NotModified, response.Validators = true, afterNotModified(request.Validators, response.Validators)
		return use()
	}
	// A 202 only promises the page, and is how some guards put a challenge.
	if response.status/100 != 2 || response.status == http.StatusAccepted {
		refusal := refuseStatus(response)
		if refusal.Reason == recipe.Paywalled || refusal.Reason == recipe.NotPermitted {
			response.turnedAway = refusal
		}
		return refusal
	}
	// The transport has already undone any compression, so the cap is on what we would hold.
	limit := cmp.Or(request.MaxBytes, MaxPageBytes)
	body = http.MaxBytesReader(nil, io.NopCloser(body), limit)
	if request.Stream != nil {
		return request.Stream(response, body)
	}
	if err := refuseEncoding(response.Header); err != nil {
		return err
	}
	// The transport removes this header when it unpacks.
	if declared, err := strconv.ParseInt(response.Header.Get("Content-Length"), 10, 64); err == nil && declared > 0 {
		limit = min(limit, declared)
	}
	return g.bodies.read(ctx, request, body, limit, func(content []byte) error {
		if isInterstitial(content) {
			response.turnedAway = errChallenged
			return errChallenged
		}
		response.Body = content
		if request.Use != nil {
			defer func() { response.Body = nil }()
		}
		return use()
	})
}

// afterNotModified follows RFC 9111: a 304's headers replace ours, but one with
// another strong ETag is not about our copy, so the next request asks plainly.
func afterNotModified(sent, got cache.Validators) cache.Validators {
	if sent.ETag != "" && got.ETag != "" && !strings.HasPrefix(got.ETag, "W/") && got.ETag != strings.TrimPrefix(sent.ETag, "W/") {
		return cache.Validators{}
	}
	return cache.Validators{ETag: cmp.Or(got.ETag, sent.ETag), LastModified: cmp.Or(got.LastModified, sent.LastModified)}
}

func refuseStatus(response *Response) *recipe.Refusal {
	switch response.status {
	case http.StatusNotFound, http.StatusGone:
		return recipe.Refuse(recipe.Gone, "The site says that there is no such page (status %d).", response.status)
	case http.StatusPaymentRequired:
		return recipe.Refuse(recipe.Paywalled, "The site asks for payment for this page.")
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusUnavailableForLegalReasons:
		return recipe.Refuse(recipe.NotPermitted, "The site does not let us read this page (status %d).", response.status)
	case http.StatusTooManyRequests:
		return recipe.Refuse(recipe.RateLimited, "The site asks us to slow down.").For(response.holdsBack)
	}
	return recipe.Refuse(recipe.Unreachable, "The site answered with status %d.", response.status).For(response.holdsBack)
}

func retryAfter(status int, header http.Header) time.Duration {
	if status < http.StatusMultipleChoices {
		return 0
	}
	return waitIn(header.Get("Retry-After"))
}

// waitIn reads a number of seconds or a date as the time from now, up to budget.MaxRetryAfter.
func waitIn(text string) time.Duration {
	// Some servers give fractions of a second. A number too large to read comes as infinity.
	if seconds, _ := strconv.ParseFloat(strings.TrimSpace(text), 64); seconds > 0 {
		return time.Duration(min(seconds, budget.MaxRetryAfter.Seconds()) * float64(time.Second))
	}
	return min(max(time.Until(webdate.Parse(text)), 0), budget.MaxRetryAfter)
}

// explain turns a failed exchange into a refusal that a person can read.
func explain(ctx context.Context, err error) error {
	if refusal, ok := errors.AsType[*recipe.Refusal](err); ok {
		return refusal
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return recipe.Refuse(recipe.TooLarge, "The answer is larger than %d MB.", tooLarge.Limit>>20)
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return recipe.Refuse(recipe.Unreachable, "The site's name could not be found.")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return recipe.Refuse(recipe.Unreachable, "The site's certificate is not valid.")
	}
	return recipe.Refuse(recipe.Unreachable, "The connection to the site failed.")
}
