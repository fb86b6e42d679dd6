package cache

import (
	"context"
	"time"

	"larder/internal/recipe"
)

// Feed is a feed or site that the operator follows, and how its last poll went.
type Feed struct {
	ID  string `json:"id"`
	URL string `json:"url"`
	// Listed says that an admin added it. Otherwise it is followed only by servers whose flags name it.
	Listed  bool      `json:"listed,omitempty"`
	AddedAt time.Time `json:"added_at"`
	// Source is the feed that is read, or empty for the site's sitemaps.
	Source       string                `json:"source,omitempty"`
	DiscoveredAt time.Time             `json:"discovered_at,omitzero"`
	PolledAt     time.Time             `json:"polled_at,omitzero"`
	Pending      int                   `json:"pending,omitempty"`
	Copies       int                   `json:"copies,omitempty"`
	Skipped      map[recipe.Reason]int `json:"skipped,omitempty"`
	// Unfinished says that pending entries are to be visited without waiting for the next poll.
	Unfinished  bool          `json:"unfinished,omitempty"`
	Failures    int           `json:"failures,omitempty"`
	Error       recipe.Reason `json:"error,omitempty"`
	ErrorDetail string        `json:"error_detail,omitempty"`
}

// FeedProgress is what a feed's polls have learned: addresses and dates, never an entry's body.
type FeedProgress struct {
	// MovedTo is where the feed's own URL redirects.
	MovedTo  string                `json:"moved_to,omitempty"`
	Listings map[string]Listing    `json:"listings"`
	Entries  map[string]*FeedEntry `json:"entries"`
}

// Listing is a feed, sitemap or sitemap index as it was last read.
type Listing struct {
	Validators Validators `json:"validators,omitzero"`
	// Changed is the date that its index gave it.
	Changed  time.Time            `json:"changed,omitzero"`
	Children map[string]time.Time `json:"children,omitempty"`
}

// FeedEntry is a listed page.
type FeedEntry struct {
	Listing   string    `json:"listing"`
	Changed   time.Time `json:"changed,omitzero"`
	Published time.Time `json:"published,omitzero"`
	// OutdatesBefore says that a copy which was last seen before then needs a check.
	OutdatesBefore time.Time `json:"outdates_before,omitzero"`
	TriedAt        time.Time `json:"tried_at,omitzero"`
	Failures       int       `json:"failures,omitempty"`
	Done           bool      `json:"done,omitempty"`
	// Copy is the id of the copy that the last try gave, and Skipped why it gave none.
	Copy    string        `json:"copy,omitempty"`
	Skipped recipe.Reason `json:"skipped,omitempty"`
}

// AddFeed follows a URL, unless it is followed already. listed can only be turned on.
func (s *Store) AddFeed(ctx context.Context, url string, listed bool) (feed Feed, err error) {
	err = s.update(ctx, func(tx *txn) error {
		var known bool
		if feed, known = feeds.get(tx, digest(url)); !known {
			feed = Feed{ID: digest(url), URL: url, AddedAt: tx.now()}
		}
		feed.Listed = feed.Listed || listed
		feeds.put(tx, feed.ID, feed)
		return nil
	})
	return feed, err
}

// Feeds returns all feeds, in no order.
func (s *Store) Feeds(ctx context.Context) (all []Feed, err error) {
	err = s.view(ctx, func(tx *txn) error {
		all = values(feeds.under(tx, ""))
		return nil
	})
	return all, err
}

// Feed returns one feed, or ErrNotFound.
func (s *Store) Feed(ctx context.Context, id string) (feed Feed, err error) {
	err = s.view(ctx, func(tx *txn) error { return find(tx, feeds, id, &feed) })
	return feed, err
}

// RemoveFeed stops following a feed, or returns ErrNotFound. Its copies stay.
func (s *Store) RemoveFeed(ctx context.Context, id string) error {
	return s.update(ctx, func(tx *txn) error {
		var feed Feed
		if err := find(tx, feeds, id, &feed); err != nil {
			return err
		}
		feeds.delete(tx, id)
		feedProgress.delete(tx, siteKey(feed.URL))
		return nil
	})
}

// FeedProgress returns a feed's progress, which is empty at first and after an opt-out.
func (s *Store) FeedProgress(ctx context.Context, feed Feed) (progress FeedProgress, err error) {
	err = s.view(ctx, func(tx *txn) error {
		var known bool
		if progress, known = feedProgress.get(tx, siteKey(feed.URL)); !known {
			progress = FeedProgress{Listings: map[string]Listing{}, Entries: map[string]*FeedEntry{}}
		}
		return nil
	})
	return progress, err
}

// SaveFeed stores a feed's state with its progress. It returns ErrNotFound for one that was removed.
func (s *Store) SaveFeed(ctx context.Context, feed Feed, progress FeedProgress) error {
	return s.update(ctx, func(tx *txn) error {
		var stored Feed
		if err := find(tx, feeds, feed.ID, &stored); err != nil {
			return err
		}
		feed.Listed = stored.Listed
		feeds.put(tx, feed.ID, feed)
		if barredIn(tx, feed.URL) == nil {
			feedProgress.put(tx, siteKey(feed.URL), progress)
		}
		return nil
	})
}

// Reprocessing is the progress of the last rebuilding of copies from their markup.
type Reprocessing struct {
	Total     int       `json:"total"`
	Done      int       `json:"done" doc:"Copies looked at so far, changed and failed ones included."`
	Changed   int       `json:"changed"`
	Failed    int       `json:"failed" doc:"Copies whose markup gave no recipe. They stay as they were."`
	Running   bool      `json:"running"`
	UpdatedAt time.Time `json:"updated_at,omitzero" required:"false"`
}

// Reprocessing returns the last saved progress, or the zero value.
func (s *Store) Reprocessing(ctx context.Context) (progress Reprocessing, err error) {
	err = s.view(ctx, func(tx *txn) error {
		progress, _ = reprocessing.get(tx, "last")
		return nil
	})
	return progress, err
}

// SaveReprocessing stores the progress where every replica can report it.
func (s *Store) SaveReprocessing(ctx context.Context, progress Reprocessing) error {
	return s.updateUnder(ctx, "reprocessing", func(tx *txn) error {
		reprocessing.put(tx, "last", progress)
		return nil
	})
}
