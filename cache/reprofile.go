package cache

import (
	"context"
	"maps"
	"slices"

	"larder/internal/kv"
	"larder/internal/panics"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// otherVocabularies is how many a copy keeps profiles for beside the last, so that
// replicas of up to three releases can run together without undoing each other's work.
const otherVocabularies = 2

// profile is what the index needs of a recipe, in the terms of one vocabulary.
type profile struct {
	Text       string `json:"profile"`
	Vocabulary string `json:"vocabulary"`
}

func (s *Store) profileOf(r *recipe.Recipe) profile {
	return profile{Text: s.options.Index.Profile(r), Vocabulary: s.options.Index.Version()}
}

func (e *storedEntry) profiles() []profile { return append([]profile{e.profile}, e.OtherProfiles...) }

func (e *storedEntry) profileIn(vocabulary string) (string, bool) {
	for _, p := range e.profiles() {
		if p.Vocabulary == vocabulary {
			return p.Text, true
		}
	}
	return "", false
}

// Reprofile matches anew, from what is stored, the copies that have no profile of this
// vocabulary. Until then the index does not know them. Opening a store does it.
func (s *Store) Reprofile(ctx context.Context) error {
	ids := s.outdated.take()
	if len(ids) >= batchSize {
		s.db.Log().Info("the food vocabulary changed: matching stored copies anew", "copies", len(ids))
	}
	for _, batch := range s.batchesBySite(ids) {
		err := s.db.Write(ctx, kv.Under(s.siteLocks(batch...)...), func(tx *kv.Tx) {
			eachCopy(tx, batch, func(id string) { s.addProfile(tx, id) })
		})
		if err != nil {
			s.outdated.putBack(ids)
			return err
		}
	}
	return nil
}

func (s *Store) addProfile(tx *kv.Tx, id string) {
	stored, content, ok := lockCopy(tx, id)
	if _, done := stored.profileIn(s.options.Index.Version()); done || !ok {
		return
	}
	others := stored.profiles()
	stored.OtherProfiles = nil
	if s.db.Replicated() {
		stored.OtherProfiles = others[:min(len(others), otherVocabularies)]
	}
	// A copy that trips the new vocabulary stays out of the index, and must not stop every start.
	_ = panics.Contain(s.db.Log(), func() error {
		stored.profile = s.profileOf(&content.Recipe)
		entries.Put(tx, id, stored)
		return nil
	})
}

// batchesBySite groups copies so that each batch needs the locks of few sites.
func (s *Store) batchesBySite(ids []string) (batches [][]string) {
	byLock := map[string][]string{}
	for _, id := range ids {
		if entry := s.Entry(id); entry != nil {
			// With one writer there are no locks, and the order of ids rewrites the fewest pages.
			var lock string
			if s.db.Replicated() {
				lock = sitekey.Lock(entry.URL)
			}
			byLock[lock] = append(byLock[lock], id)
		}
	}
	for locks := range slices.Chunk(slices.Collect(maps.Keys(byLock)), kv.MaxLocks) {
		var together []string
		for _, lock := range locks {
			together = append(together, byLock[lock]...)
		}
		batches = slices.AppendSeq(batches, slices.Chunk(together, batchSize))
	}
	return batches
}
