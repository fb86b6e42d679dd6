package cache

import (
	"context"
	"maps"
	"slices"
)

const reprofileBatch = 500

// Reprofile matches anew, from what is stored, the copies whose profile was made
// with another vocabulary. Until then the index does not know them. Opening a store does it.
func (s *Store) Reprofile(ctx context.Context) error {
	s.mirror.mu.Lock()
	ids := slices.Sorted(maps.Keys(s.mirror.outdated))
	clear(s.mirror.outdated)
	s.mirror.mu.Unlock()
	if len(ids) > 0 {
		s.log.Info("the food vocabulary changed: matching stored copies anew", "copies", len(ids))
	}
	for batch := range slices.Chunk(ids, reprofileBatch) {
		err := s.update(ctx, func(tx *txn) error {
			for _, id := range batch {
				if stored, content, ok := getCopy(tx, id); ok {
					s.putEntry(tx, stored.Entry, &content.Recipe)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
