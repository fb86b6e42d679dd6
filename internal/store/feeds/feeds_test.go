package feeds_test

import (
	"errors"
	"testing"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/feeds"
	st "larder/internal/store/storetest"
)

func TestFeedsOnBothEngines(t *testing.T) {
	st.Contract{
		"a removed feed is not brought back by its poll": removedFeedStaysRemoved,
		"an opt-out forgets what was learned of a site":  optOutForgetsAddresses,
	}.Run(t)
}

func progressOf(page string) feeds.Progress {
	return feeds.Progress{Entries: map[string]*feeds.Entry{page: {Done: true}}}
}

func removedFeedStaysRemoved(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	polled := st.Must(s.Feeds.Add(ctx, "https://a.test/feed", false))
	st.Must(s.Feeds.Add(ctx, polled.URL, true))
	st.Check(t, s.Feeds.Save(ctx, polled, progressOf("https://a.test/soup")))
	if all := st.Must(s.Feeds.All(ctx)); len(all) != 1 || !all[0].Listed {
		t.Errorf("a poll that began before the feed was listed left %+v", all)
	}
	st.Check(t, s.Feeds.Remove(ctx, polled.ID))
	err := s.Feeds.Save(ctx, polled, progressOf("https://a.test/stew"))
	if left := st.Must(s.Feeds.Progress(ctx, polled)); !errors.Is(err, kv.ErrNotFound) || len(left.Entries) != 0 {
		t.Errorf("saving gave %v, and left %+v", err, left)
	}
}

func optOutForgetsAddresses(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	const site = "https://www.a.test/"
	feed, sitemap := st.Must(s.Feeds.Add(ctx, site+"feed", true)), feeds.Sitemap{URL: "https://cdn.test/a.xml", Pages: []string{site + "soup"}}
	save := func() error {
		st.Check(t, s.Feeds.Save(ctx, feed, progressOf(site+"soup")))
		return s.Feeds.SaveSitemap(ctx, site, sitemap)
	}
	known := func() int {
		return len(st.Must(s.Feeds.Progress(ctx, feed)).Entries) + len(st.Must(s.Feeds.Sitemap(ctx, site, sitemap.URL)).Pages)
	}
	if err := save(); err != nil || known() != 2 {
		t.Fatalf("%d addresses are known: %v", known(), err)
	}
	st.Must(s.Removals.OptOut(ctx, "a.test", ""))
	if err := save(); st.ReasonOf(err) != recipe.OptedOut || known() != 0 {
		t.Errorf("after the opt-out and a late poll, %d are known: %v", known(), err)
	}
}
