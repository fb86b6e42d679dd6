package cache

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// The tables. A "site key" sorts a domain and its subdomains together: see keys.go.
var (
	counters     = table[int64]("counters")             // by name
	entries      = table[storedEntry]("entries")        // by copy id
	contents     = table[Content]("contents")           // by copy id
	copyURLs     = table[copyRef]("copy_urls")          // by site key
	thumbnails   = table[[]byte]("thumbnails")          // by token
	imageURLs    = table[copyRef]("image_urls")         // by site key of a thumbnail's image, then copy id
	withdrawals  = table[Withdrawal]("withdrawals")     // by sequence number
	withdrawn    = table[Withdrawal]("withdrawn")       // by copy id
	robotsFiles  = table[Robots]("robots")              // by origin
	optOuts      = table[OptOut]("opt_outs")            // by domain
	removedURLs  = table[time.Time]("removed_urls")     // by loose URL
	memories     = table[Memory]("memories")            // by digest of a subject
	turns        = table[storedTurn]("turns")           // by host
	tallies      = table[tally]("tallies")              // by name
	visits       = table[Visits]("visits")              // by site key of the host, then day
	secrets      = table[json.RawMessage]("secrets")    // by name
	imports      = table[Import]("imports")             // by digest of the user, then id
	importURLs   = table[string]("import_urls")         // by site key, then the import's key
	feeds        = table[Feed]("feeds")                 // by id
	feedProgress = table[FeedProgress]("feed_progress") // by site key of the feed
	reprocessing = table[Reprocessing]("reprocessing")  // one record
	sitemaps     = table[Sitemap]("sitemaps")           // by site key of the site, then digest
)

// removalsTable holds several kinds of record: see removals.go.
const removalsTable = "removals"

var mirroredTables = []string{
	string(counters), string(optOuts), string(removedURLs), string(robotsFiles), string(memories), string(entries),
}

var allTables = append([]string{
	string(contents), string(copyURLs), string(thumbnails), string(withdrawals), string(withdrawn), string(turns),
	string(imageURLs), string(tallies), string(visits), string(secrets), string(imports), string(importURLs),
	removalsTable, string(feeds), string(feedProgress), string(reprocessing), string(sitemaps),
}, mirroredTables...)

func isMirrored(table string) bool { return slices.Contains(mirroredTables, table) }

// endOfKeys sorts after every key, since keys are UTF-8.
const endOfKeys = "\xff"

// txn keeps the first error that it meets and fails the transaction with it, so
// that the operations read as rules. After an error, reads find nothing.
type txn struct {
	rows rows
	err  error
}

func run(r rows, operation func(*txn) error) error {
	tx := &txn{rows: r}
	err := operation(tx)
	if tx.err != nil {
		return tx.err
	}
	return err
}

func (tx *txn) do(step func() error) {
	if tx.err == nil {
		if err := step(); err != nil {
			tx.err = err
		}
	}
}

func (tx *txn) now() time.Time { return tx.rows.now().UTC() }

// table is the name of a table whose values are V as plain JSON, which grep can search.
type table[V any] string

func (t table[V]) decode(key string, stored []byte) (value V, err error) {
	if err := json.Unmarshal(stored, &value); err != nil {
		return value, fmt.Errorf("the record %q in %s is damaged: %w", key, t, err)
	}
	return value, nil
}

func (t table[V]) get(tx *txn, key string) (value V, found bool) {
	tx.do(func() error {
		stored, err := tx.rows.get(string(t), key)
		if err != nil || stored == nil {
			return err
		}
		value, err = t.decode(key, stored)
		found = err == nil
		return err
	})
	return value, found
}

func (t table[V]) put(tx *txn, key string, value V) {
	tx.do(func() error {
		var stored bytes.Buffer
		encoder := json.NewEncoder(&stored)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(value); err != nil {
			return err
		}
		return tx.rows.put(string(t), key, stored.Bytes())
	})
}

func (t table[V]) delete(tx *txn, key string) {
	tx.do(func() error { return tx.rows.delete(string(t), key) })
}

type row[V any] struct {
	key   string
	value V
}

// between returns the rows from from up to but not including to: at most limit, unless that is 0.
func (t table[V]) between(tx *txn, from, to string, limit int) (found []row[V]) {
	tx.do(func() error {
		return tx.rows.scan(string(t), from, to, func(key string, stored []byte) bool {
			var value V
			if value, tx.err = t.decode(key, stored); tx.err != nil {
				return false
			}
			found = append(found, row[V]{key, value})
			return len(found) != limit
		})
	})
	return found
}

func (t table[V]) under(tx *txn, prefix string) []row[V] {
	return t.between(tx, prefix, prefix+endOfKeys, 0)
}

func (t table[V]) deleteWhere(tx *txn, prefix string, unwanted func(V) bool) {
	for _, r := range t.under(tx, prefix) {
		if unwanted(r.value) {
			t.delete(tx, r.key)
		}
	}
}

// deleteUnder empties a range of a table without decoding it.
func deleteUnder(tx *txn, name, prefix string) {
	table[json.RawMessage](name).deleteWhere(tx, prefix, func(json.RawMessage) bool { return true })
}

func values[V any](found []row[V]) []V {
	all := make([]V, len(found))
	for i, r := range found {
		all[i] = r.value
	}
	return all
}

// find reads one record, or returns ErrNotFound.
func find[V any](tx *txn, t table[V], key string, into *V) error {
	value, ok := t.get(tx, key)
	if !ok {
		return ErrNotFound
	}
	*into = value
	return nil
}
