// Package storetest opens and fills stores for tests.
package storetest

import (
	"context"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/store"
	"larder/internal/store/sitekey"
)

// KeepAll keeps many pages in one transaction, which fills a store quickly.
func KeepAll(ctx context.Context, s *store.Store, pages ...cache.Page) error {
	locks := make([]string, len(pages))
	for i, page := range pages {
		locks[i] = sitekey.Lock(page.URL)
	}
	return s.DB.Update(ctx, kv.Under(locks...), func(tx *kv.Tx) error {
		for _, page := range pages {
			if _, err := s.Copies.KeepIn(tx, page); err != nil {
				return err
			}
		}
		return nil
	})
}
