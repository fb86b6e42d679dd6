package search

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	braveEndpoint = "https://api.search.brave.com/res/v1/web/search"
	// braveTries bounds the calls for one search while Brave says "too fast".
	braveTries = 3
)

type brave struct {
	service
	keyDamaged bool
	limits     braveLimits
	take       func(context.Context) (bool, error)
}

// braveFault is the part of an error body that is safe to act on.
type braveFault struct {
	Code string `json:"code"`
	Meta struct {
		PerSecond int `json:"rate_limit"`
	} `json:"meta"`
}

// NewBrave returns a provider for the Brave Search API.
// It paces its calls to the limits that Brave reports, so use one per key.
// take spends one of the UTC day's paid searches, and reports whether there was one. If it fails, nothing is sent.
func NewBrave(key string, client *http.Client, take func(context.Context) (bool, error)) Provider {
	key = strings.TrimSpace(key)
	return &brave{
		service: service{
			title:    "Brave Search",
			endpoint: braveEndpoint,
			header:   map[string]string{"X-Subscription-Token": key},
			client:   client,
		},
		keyDamaged: strings.ContainsFunc(key, unicode.IsControl),
		take:       take,
	}
}

func (*brave) Name() string { return "brave" }

func (b *brave) Search(ctx context.Context, q Query) ([]Hit, error) {
	terms := q.terms()
	if terms == "" {
		return nil, nil
	}
	if b.keyDamaged {
		return nil, failure("The Brave Search key holds a line break or control character. Check --brave-key.")
	}
	parameters := url.Values{
		"q": {terms}, "count": {strconv.Itoa(maxResults)},
		"result_filter": {"web"}, "operators": {"false"}, "country": {q.braveCountry()},
	}
	if language := q.braveLanguage(); language != "" {
		parameters.Set("search_lang", language)
	}
	for try := range braveTries {
		if err := b.limits.await(ctx); err != nil {
			return nil, err
		}
		if try == 0 { // Brave does not bill the calls that it turns away
			if err := b.pay(ctx); err != nil {
				b.limits.giveBack()
				return nil, err
			}
		}
		got, err := b.get(ctx, parameters)
		if err != nil {
			return nil, err
		}
		b.limits.learn(got.header)
		if got.status == http.StatusOK {
			return braveResults(got.body)
		}
		if err := b.refusal(got); err != nil {
			return nil, err
		}
	}
	return nil, tooFast(braveWindow)
}

func (b *brave) pay(ctx context.Context) error {
	granted, err := b.take(ctx)
	if err != nil {
		return fmt.Errorf("counting today's paid searches: %w", err)
	}
	if !granted {
		const day = 24 * time.Hour
		midnight := time.Now().Truncate(day).Add(day)
		return failure("Today's cap on paid searches (brave) is reached. Raise it, or wait for midnight UTC.").For(time.Until(midnight))
	}
	return nil
}

func braveResults(body []byte) ([]Hit, error) {
	var page *struct {
		Error *braveFault `json:"error"`
		Web   struct {    // absent or null when there are no hits
			Results []Hit `json:"results"`
		} `json:"web"`
	}
	if json.Unmarshal(body, &page) != nil || page == nil || page.Error != nil {
		return nil, failure("Brave Search's answer is not a JSON list of results. Check any --proxy.")
	}
	return candidates(page.Web.Results), nil
}

// refusal explains an error status, or returns nil if the call was only too early.
func (b *brave) refusal(got answer) error {
	var body struct {
		Error braveFault `json:"error"`
	}
	_ = json.Unmarshal(got.body, &body) // with a body of another shape, the status decides
	switch fault := body.Error; {
	case fault.Code == "QUOTA_LIMITED" || got.status == http.StatusPaymentRequired:
		return b.limits.exhaust()
	case got.status == http.StatusTooManyRequests:
		b.limits.slowDown(fault.Meta.PerSecond, got.retryAfter())
		return nil
	case fault.Code == "SUBSCRIPTION_TOKEN_INVALID" || got.status == http.StatusUnauthorized || got.status == http.StatusForbidden:
		return failure("Brave Search refused the key. Check --brave-key, and that its plan includes web search.")
	case got.status == http.StatusUnprocessableEntity:
		return failure("Brave Search refused the request's parameters (422). Check that the plan includes web search.")
	}
	return failure("Brave Search answered %d. Try again later.", got.status).For(got.retryAfter())
}
