package search

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type scripted struct {
	takes time.Duration
	urls  []string
	err   error
	calls atomic.Int32
}

func (*scripted) Name() string { return "scripted" }

func (s *scripted) Search(ctx context.Context, _ Query) ([]Hit, error) {
	s.calls.Add(1)
	select {
	case <-time.After(s.takes):
		return Untitled(s.urls), s.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// fewSites finds nothing, and covers only dal.
type fewSites struct{ scripted }

func (*fewSites) Covers(q Query) bool { return slices.Contains(q.Names, "dal") }

func chainOf(providers ...Provider) *Chain {
	return NewChain(slog.New(slog.DiscardHandler), "", func(string, error) {}, providers...)
}

func TestChainOrder(t *testing.T) {
	finds := func(url string, takes time.Duration) Provider { return &scripted{urls: []string{url}, takes: takes} }
	broken, hanging := &scripted{err: failure("Broken.")}, &scripted{takes: time.Hour}
	for name, c := range map[string]struct {
		providers   []Provider
		want, calls string // calls has + for each answer and - for each failure
		took        time.Duration
	}{
		"the first answers":        {[]Provider{finds("a", time.Second), finds("b", 0)}, "a", "+", time.Second},
		"the first fails":          {[]Provider{broken, finds("b", 0)}, "b", "-+", 0},
		"the first hangs":          {[]Provider{hanging, finds("b", 0)}, "b", "+-", 2 * time.Second},
		"slow, and the next fails": {[]Provider{finds("a", 5*time.Second), broken}, "a", "-+", 5 * time.Second},
		"truly no results":         {[]Provider{&scripted{}, finds("b", 0)}, "", "+", 0},
		"a few sites lack it":      {[]Provider{&fewSites{}, finds("b", 0)}, "b", "++", 0},
		"only a few sites":         {[]Provider{&fewSites{}}, "", "+", 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 6*time.Second)
			defer cancel()
			start, calls := time.Now(), ""
			observe := func(_ string, err error) { calls += map[bool]string{true: "+", false: "-"}[err == nil] }
			found, err := NewChain(slog.New(slog.DiscardHandler), "", observe, c.providers...).Find(ctx, lentils)
			urls := urlsOf(found.Hits)
			if err != nil || strings.Join(urls, "") != c.want || calls != c.calls || time.Since(start) != c.took {
				t.Errorf("%s: %q, %v, calls %s, after %v", name, urls, err, calls, time.Since(start))
			}
		})
	}
}

func TestChainFailures(t *testing.T) {
	later := func(wait time.Duration) Provider { return &scripted{err: failure("Busy.").For(wait)} }
	for _, c := range []struct {
		chain *Chain
		cause string
		retry time.Duration
	}{
		{chainOf(later(time.Hour), later(5*time.Minute)), "Busy. Busy.", 5 * time.Minute},
		{chainOf(later(0), later(time.Hour)), "Busy.", time.Minute},
		{chainOf(later(0), &fewSites{}), "Busy.", 0},
		{chainOf(&scripted{err: errors.New("GET /?q=lentil")}), "scripted failed", 0},
	} {
		_, err := c.chain.Find(t.Context(), lentils)
		if got := expectFailure(t, err, c.cause).RetryAfter; got != c.retry {
			t.Errorf("%s: retry after %v, want %v", c.cause, got, c.retry)
		}
	}
}

func TestChainEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		hanging := &scripted{takes: time.Hour}
		for range 2 {
			if _, err := chainOf(hanging).Find(ctx, lentils); !errors.Is(err, context.DeadlineExceeded) || hanging.calls.Load() != 1 {
				t.Errorf("got %v after %d calls", err, hanging.calls.Load())
			}
		}
	})
}

func TestChainCovers(t *testing.T) {
	dal, pie := Query{Names: []string{"dhal", "dal"}}, Query{Names: []string{"pie"}}
	few := chainOf(&fewSites{})
	if chainOf().Covers(dal) || few.Covers(pie) || !few.Covers(dal) || !chainOf(&fewSites{}, &scripted{}).Covers(pie) {
		t.Error("wrong coverage")
	}
}

func urlsOf(hits []Hit) (urls []string) {
	for _, hit := range hits {
		urls = append(urls, hit.URL)
	}
	return urls
}
