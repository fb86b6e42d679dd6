// Package cache stores the shared copies and all that decides whether they may be held: robots.txt,
// opt-outs and withdrawals. What the read paths need is mirrored in memory.
package cache

import (
	"encoding/json"
	"log/slog"

	"larder/internal/kv"
	"larder/internal/memo"
	"larder/internal/recipe"
)

const (
	// recipeBytes bounds the recipes kept ready to serve, of which an ordinary one takes about 30 KB.
	recipeBytes = 48 << 20
	// robotsBytes bounds the robots.txt files kept in memory.
	robotsBytes = 16 << 20
	// batchSize is how many copies are read in one exchange with the database.
	batchSize = 200
)

// A site key sorts a domain and its subdomains together: see package sitekey.
var (
	entries      = kv.NewTable[storedEntry]("entries", kv.Mirrored) // by copy id
	contents     = kv.NewTable[Content]("contents", kv.Large)       // by copy id
	copyURLs     = kv.NewTable[copyRef]("copy_urls", kv.Plain)      // by site key
	thumbnails   = kv.NewTable[[]byte]("thumbnails", kv.Large)      // by token
	imageURLs    = kv.NewTable[copyRef]("image_urls", kv.Plain)     // by site key of a thumbnail's image, then copy id
	withdrawals  = kv.NewTable[Withdrawal]("withdrawals", kv.Plain) // by sequence number
	withdrawn    = kv.NewTable[Withdrawal]("withdrawn", kv.Plain)   // by copy id
	robotsFiles  = kv.NewTable[Robots]("robots", kv.Mirrored)       // by origin, without the body
	robotsBodies = kv.NewTable[[]byte]("robots_bodies", kv.Large)   // by origin
	outcomes     = kv.NewTable[Outcome]("memories", kv.Mirrored)    // by digest of a subject
)

// Options connects a Store to the knowledge that it does not have itself.
type Options struct {
	Index Index
	Judge Judge
	Log   *slog.Logger
	// Extractor is the version of the code that reads pages. A copy that a lower one made is read afresh at its next check.
	Extractor int
}

// Index knows food. The store keeps each copy's profile beside it, makes it
// anew when Version changes, and tells the index of every copy that comes or goes.
type Index interface {
	Version() string
	Profile(*recipe.Recipe) string
	// Annotate adds what is derived from the vocabulary, and therefore never stored.
	Annotate(*recipe.Recipe)
	Put(id, profile string)
	Remove(ids ...string)
}

// Judge says what a robots.txt allows an agent to keep of the page at a path.
// Its answer must depend on nothing else: a copy's is remembered until the file's record changes.
type Judge func(robots *Robots, agent, path string) Ruling

// Ruling is a Judge's answer. The zero value allows everything.
type Ruling struct {
	Refusal *recipe.Refusal
	NoSteps bool
}

// Store is the part of the store that holds copies.
type Store struct {
	db      *kv.DB
	options Options

	mirror    *mirror
	blocklist *blocklist
	outcomes  *kv.Map[Outcome]
	hidden    *kv.Map[Hidden]
	recipes   memo.Cache[*Entry, *recipe.Recipe]
	// bodies holds robots.txt files by their digests.
	bodies memo.Cache[string, []byte]

	// outdated names the copies that have no profile of our vocabulary, and damaged those that could not be read.
	outdated, damaged *todo
	// lostBodies names the origins whose robots.txt could not be read back.
	lostBodies *todo
	// gone names the copies that have left the mirror, but not yet the index.
	gone []string
}

// New returns the part. Call it before the database is started.
func New(db *kv.DB, options Options) *Store {
	const bodyOverhead = 200
	s := &Store{
		db: db, options: options, mirror: newMirror(), blocklist: newBlocklist(db),
		outcomes: kv.NewMap(db, outcomes, nil), hidden: kv.NewMap(db, hiddenTable, nil),
		recipes:  memo.NewWeighed[*Entry](recipeBytes, bytesInMemory),
		bodies:   memo.NewWeighed[string](robotsBytes, func(body []byte) int { return len(body) + bodyOverhead }),
		outdated: newTodo(), damaged: newTodo(), lostBodies: newTodo(),
	}
	robotsFiles.Follow(db, s.mirror.robotsOrigins, s.mirror.setRobots)
	entries.Follow(db, s.mirror.ids, s.applyEntry)
	db.AfterChanges(s.unindexGone)
	entries.OnDamage(db, s.damaged.add)
	contents.OnDamage(db, s.damaged.add)
	return s
}

// bytesInMemory estimates a recipe's size from its JSON, which grows with every field that is added to it.
func bytesInMemory(r *recipe.Recipe) int {
	encoded, _ := json.Marshal(r)
	bytes := 2*len(encoded) + 1<<10
	if r.Reading != nil {
		bytes += r.Reading.Bytes()
	}
	return bytes
}

func (s *Store) applyEntry(id string, stored *storedEntry) {
	var entry *Entry
	if stored != nil {
		entry, id = &stored.Entry, stored.ID
		s.unindexGone() // It may be one of them.
		if text, ok := stored.profileIn(s.options.Index.Version()); ok {
			s.options.Index.Put(id, text)
		} else {
			// Afterwards, so that Reprofile finds the copy in the mirror.
			defer s.outdated.add(id)
		}
	}
	old := s.mirror.setEntry(id, entry)
	if old != nil {
		s.recipes.Invalidate(old)
	}
	if old != nil && stored == nil {
		s.gone = append(s.gone, id)
	}
	if len(s.gone) == unindexBatch {
		s.unindexGone()
	}
}

// unindexBatch is how many copies leave the index at once. Each batch waits for searches, and they for it.
const unindexBatch = 16

func (s *Store) unindexGone() {
	if len(s.gone) > 0 {
		s.options.Index.Remove(s.gone...)
		s.gone = nil
	}
}
