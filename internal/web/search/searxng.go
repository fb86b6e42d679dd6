package search

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"larder/budget"
	"larder/internal/weburl"
)

type searxng struct{ service }

// NewSearXNG returns a provider for the SearXNG instance at baseURL.
// Credentials in the URL are sent as basic authentication.
func NewSearXNG(baseURL string, client *http.Client) (Provider, error) {
	base, err := url.Parse(strings.TrimSpace(baseURL))
	if err != nil || !weburl.IsWeb(base) {
		return nil, errors.New("the SearXNG URL must start with http:// or https://, as in http://localhost:8888")
	}
	// People also paste the address of a results page.
	path := strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/search") + "/search"
	endpoint := url.URL{Scheme: base.Scheme, User: base.User, Host: base.Host, Path: path}
	return searxng{service{title: "SearXNG", endpoint: endpoint.String(), client: client}}, nil
}

func (searxng) Name() string { return "searxng" }

func (s searxng) Search(ctx context.Context, q Query) ([]Hit, error) {
	terms := q.terms()
	if terms == "" {
		return nil, nil
	}
	got, err := s.get(ctx, url.Values{
		"q": {terms}, "format": {"json"}, "categories": {"general"}, "safesearch": {"1"},
		"language": {q.searxngLanguage()}, "timeout_limit": {strconv.FormatFloat(engineTime(ctx).Seconds(), 'f', 1, 64)},
	})
	if err != nil {
		return nil, err
	}
	if got.status != http.StatusOK {
		return nil, searxngFailure(got)
	}
	var page struct {
		Results      []Hit             `json:"results"`
		Unresponsive []json.RawMessage `json:"unresponsive_engines"`
	}
	if json.Unmarshal(got.body, &page) != nil || page.Results == nil {
		return nil, failure("SearXNG's answer is not a JSON list of results. Check that --searxng-url is its base URL.")
	}
	hits := candidates(page.Results)
	// The status is 200 even when every engine failed.
	switch {
	case len(page.Unresponsive) == 0:
		return hits, nil
	case len(hits) == 0:
		nothing := failure("SearXNG found nothing while %d of its engines did not answer. Its log says why.", len(page.Unresponsive))
		return nil, fmt.Errorf("%w: %w", errIncomplete, nothing.For(IncompleteMemory))
	}
	return hits, errIncomplete
}

// engineTime is how long SearXNG may wait for slow engines: a quarter of the time left, since
// robots.txt and the page come after. Under a second, few engines would answer at all.
func engineTime(ctx context.Context) time.Duration {
	return min(max(budget.TimeLeft(ctx)/4, time.Second), longestPatience)
}

func searxngFailure(got answer) error {
	advice := "Its log says why."
	switch {
	case got.status == http.StatusForbidden:
		advice = "Its JSON output is off by default: add json to search.formats in its settings.yml."
	case got.status == http.StatusTooManyRequests:
		advice = "Turn its limiter off, or list this server in the limiter's pass_ip."
	case got.status == http.StatusUnauthorized:
		advice = "Put the user and password in --searxng-url."
	case got.status == http.StatusNotFound:
		advice = "Check that --searxng-url is its base URL."
	case got.status/100 == 3:
		advice = "Redirects are not followed: check that --searxng-url is its final address and that its limiter is off."
	}
	return failure("SearXNG answered %d. %s", got.status, advice).For(got.retryAfter())
}
