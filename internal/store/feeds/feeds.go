// Package feeds stores the feeds that the operator follows, what their polls have learned, and sitemaps.
package feeds

import (
	"context"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

var (
	feeds        = kv.NewTable[Feed]("feeds", kv.Plain)                // by id
	feedProgress = kv.NewTable[Progress]("feed_progress", kv.Large)    // by site key of the feed
	reprocessing = kv.NewTable[Reprocessing]("reprocessing", kv.Plain) // one record
	sitemaps     = kv.NewTable[Sitemap]("sitemaps", kv.Large)          // by site key of the site, then digest
)

// Store is the part of the store that holds feeds and sitemaps.
type Store struct {
	db     *kv.DB
	copies *cache.Store
}

// New returns the part. It asks copies which sites have opted out.
func New(db *kv.DB, copies *cache.Store) *Store { return &Store{db: db, copies: copies} }

// ForgetSite deletes the addresses that were learned from a domain and its subdomains. tx holds kv.Everything.
func ForgetSite(tx *kv.Tx, domain string) {
	feedProgress.DeleteUnder(tx, sitekey.DomainPrefix(domain))
	sitemaps.DeleteUnder(tx, sitekey.DomainPrefix(domain))
}

func feedLock(id string) kv.Locks { return kv.Under("feed " + id) }

// Feed is a feed or site that the operator follows, and how its last poll went.
type Feed struct {
	ID  string `json:"id"`
	URL string `json:"url"`
	// Listed says that an admin added it. Otherwise it is followed only by servers whose flags name it.
	Listed  bool      `json:"listed,omitempty"`
	AddedAt time.Time `json:"added_at"`
	// Source is the feed that is read, or empty for the site's sitemaps.
	Source       string    `json:"source,omitempty"`
	DiscoveredAt time.Time `json:"discovered_at,omitzero"`
	PolledAt     time.Time `json:"polled_at,omitzero"`
	// FreshFor is how long the feed says that it need not be polled again.
	FreshFor time.Duration         `json:"fresh_for,omitempty"`
	Skipped  map[recipe.Reason]int `json:"skipped,omitempty"`
	// Unfinished says that pending entries are to be visited without waiting for the next poll.
	Unfinished  bool          `json:"unfinished,omitempty"`
	Failures    int           `json:"failures,omitempty"`
	Error       recipe.Reason `json:"error,omitempty"`
	ErrorDetail string        `json:"error_detail,omitempty"`
}

// Progress is what a feed's polls have learned: addresses and dates, never an entry's body.
type Progress struct {
	// MovedTo is where the feed's own URL redirects.
	MovedTo  string             `json:"moved_to,omitempty"`
	Listings map[string]Listing `json:"listings"`
	Entries  map[string]*Entry  `json:"entries"`
}

// Listing is a feed, sitemap or sitemap index as it was last read.
type Listing struct {
	Validators cache.Validators `json:"validators,omitzero"`
	// TTL is how long the document says that it stays fresh. A "not modified" does not repeat that.
	TTL time.Duration `json:"ttl,omitempty"`
	// Changed is the date that its index gave it.
	Changed  time.Time            `json:"changed,omitzero"`
	Children map[string]time.Time `json:"children,omitempty"`
}

// Entry is a listed page.
type Entry struct {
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

// Add follows a URL, unless it is followed already. listed can only be turned on.
func (s *Store) Add(ctx context.Context, url string, listed bool) (feed Feed, err error) {
	id := kv.Digest(url)
	err = s.db.Write(ctx, feedLock(id), func(tx *kv.Tx) {
		var known bool
		feed, known = feeds.Get(tx, id)
		if !known {
			feed = Feed{ID: id, URL: url, AddedAt: tx.Now()}
		}
		feed.Listed = feed.Listed || listed
		feeds.Put(tx, id, feed)
	})
	return feed, err
}

// All returns all feeds, in no order.
func (s *Store) All(ctx context.Context) ([]Feed, error) { return feeds.All(ctx, s.db, "") }

// Get returns one feed, or ErrNotFound.
func (s *Store) Get(ctx context.Context, id string) (Feed, error) { return feeds.Find(ctx, s.db, id) }

// Remove stops following a feed, or returns ErrNotFound. Its copies stay.
func (s *Store) Remove(ctx context.Context, id string) error {
	return s.db.Update(ctx, feedLock(id), func(tx *kv.Tx) error {
		feed, ok := feeds.Get(tx, id)
		if !ok {
			return kv.ErrNotFound
		}
		feeds.Delete(tx, id)
		feedProgress.Delete(tx, sitekey.Of(feed.URL))
		return nil
	})
}

// Progress returns a feed's progress, which is empty at first and after an opt-out.
func (s *Store) Progress(ctx context.Context, feed Feed) (Progress, error) {
	return kv.Read(ctx, s.db, func(tx *kv.Tx) Progress {
		if progress, known := feedProgress.Get(tx, sitekey.Of(feed.URL)); known {
			return progress
		}
		return Progress{Listings: map[string]Listing{}, Entries: map[string]*Entry{}}
	})
}

// Save stores a feed's state with its progress. It returns ErrNotFound for one that was removed.
func (s *Store) Save(ctx context.Context, feed Feed, progress Progress) error {
	return s.db.Update(ctx, feedLock(feed.ID), func(tx *kv.Tx) error {
		stored, ok := feeds.Get(tx, feed.ID)
		if !ok {
			return kv.ErrNotFound
		}
		feed.Listed = stored.Listed
		feeds.Put(tx, feed.ID, feed)
		if s.copies.BarredIn(tx, feed.URL) == nil {
			feedProgress.Put(tx, sitekey.Of(feed.URL), progress)
		}
		return nil
	})
}

// Reprocessing is the progress of the last rebuilding of copies from their markup.
type Reprocessing struct {
	Total     int       `json:"total" doc:"Copies to look at."`
	Done      int       `json:"done" doc:"Copies looked at so far, changed and failed ones included."`
	Changed   int       `json:"changed" doc:"Copies whose recipe came out differently."`
	Failed    int       `json:"failed" doc:"Copies whose markup gave no recipe. They stay as they were."`
	Running   bool      `json:"running" doc:"Whether it is still going on."`
	UpdatedAt time.Time `json:"updated_at,omitzero" required:"false" doc:"When these figures were saved."`
}

// Reprocessing returns the last saved progress, or the zero value.
func (s *Store) Reprocessing(ctx context.Context) (Reprocessing, error) {
	return reprocessing.Load(ctx, s.db, "last")
}

// SaveReprocessing stores the progress where every replica can report it.
func (s *Store) SaveReprocessing(ctx context.Context, progress Reprocessing) error {
	return s.db.Write(ctx, kv.Apart("reprocessing"), func(tx *kv.Tx) { reprocessing.Put(tx, "last", progress) })
}
