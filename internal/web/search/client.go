package search

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	connectTimeout = 5 * time.Second
	answerTimeout  = 15 * time.Second
	maxAnswerBytes = 4 << 20 // after decompression
)

// NewClient returns the client for the operator's own services. It follows no
// redirect, which could carry a key elsewhere, and uses no proxy but the one
// given. It has no address guard: never give it a publisher's URL.
func NewClient(proxy *url.URL) *http.Client {
	return &http.Client{
		Timeout:       answerTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy:               http.ProxyURL(proxy),
			DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
			TLSHandshakeTimeout: connectTimeout,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 32,
			IdleConnTimeout:     90 * time.Second,
		},
	}
}

// A service is a provider's HTTP endpoint.
type service struct {
	title    string // its name in messages
	endpoint string
	header   map[string]string
	client   *http.Client
}

type answer struct {
	status int
	header http.Header
	body   []byte
}

func (s service) get(ctx context.Context, parameters url.Values) (answer, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.endpoint+"?"+parameters.Encode(), nil)
	if err != nil {
		return answer{}, failure("The address of %s is not a URL.", s.title)
	}
	req.Header.Set("Accept", "application/json")
	req.Header.Set("User-Agent", "Larder/1.0")
	for name, value := range s.header {
		req.Header.Set(name, value)
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return answer{}, s.unreachable(ctx, err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswerBytes+1))
	if err != nil {
		return answer{}, s.unreachable(ctx, err)
	}
	if len(body) > maxAnswerBytes {
		return answer{}, failure("%s sent an answer of over %d MB. Check its address.", s.title, maxAnswerBytes>>20)
	}
	return answer{resp.StatusCode, resp.Header, body}, nil
}

// unreachable names the kind of network fault; err's own text holds the query.
func (s service) unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	cause := "the connection failed"
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		cause = "its host name does not resolve"
	} else if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		cause = "its TLS certificate is not trusted"
	} else if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		cause = "it did not answer in time"
	} else if errors.Is(err, syscall.ECONNREFUSED) {
		cause = "the connection was refused"
	} else if errors.Is(err, http.ErrSchemeMismatch) {
		cause = "it speaks http, not https"
	}
	return failure("%s could not be reached: %s. Check that it is up, its address and any --proxy.", s.title, cause)
}

func (a answer) retryAfter() time.Duration { return seconds(a.header.Get("Retry-After")) }

// seconds reads a header's count of seconds: 0 if unreadable, at most a month.
func seconds(text string) time.Duration {
	const month = 31 * 24 * 60 * 60
	count, _ := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	return time.Duration(min(count, month)) * time.Second
}
