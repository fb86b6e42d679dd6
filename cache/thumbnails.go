package cache

import (
	"context"
	"crypto/rand"

	"larder/internal/kv"
	"larder/internal/store/sitekey"
)

// ThumbnailSource returns the address of the image that a thumbnail may be made of, or "".
func (c *Content) ThumbnailSource() string {
	if c.NoThumbnail {
		return ""
	}
	return c.Recipe.ImageURL
}

// SetThumbnail stores a copy's picture, made of the image at source, under a new unguessable
// token. It does nothing when the copy is gone, or the image has been forbidden meanwhile.
func (s *Store) SetThumbnail(ctx context.Context, id, source string, jpeg []byte) error {
	return s.db.Write(ctx, kv.Under(append(s.siteLocks(id), sitekey.Lock(source))...), func(tx *kv.Tx) {
		editEntry(tx, id, func(e *Entry) {
			if s.BarredIn(tx, source) != nil || s.rulingIn(tx, e.Agent, source).Refusal != nil {
				return
			}
			dropThumbnail(tx, e)
			e.Thumbnail, e.ThumbnailOf = rand.Text(), source
			thumbnails.Put(tx, e.Thumbnail, jpeg)
			imageURLs.Put(tx, imageURLKey(e), copyRef{e.ID, e.Agent})
		})
	})
}

// Thumbnail returns the picture with this token, or ErrNotFound.
func (s *Store) Thumbnail(ctx context.Context, token string) ([]byte, error) {
	return thumbnails.Find(ctx, s.db, token)
}

func imageURLKey(e *Entry) string { return sitekey.Of(e.ThumbnailOf) + " " + e.ID }

func dropThumbnail(tx *kv.Tx, e *Entry) {
	if e.Thumbnail == "" {
		return
	}
	thumbnails.Delete(tx, e.Thumbnail)
	imageURLs.Delete(tx, imageURLKey(e))
	e.Thumbnail, e.ThumbnailOf = "", ""
	tx.EraseSoon()
}

// withdrawThumbnail takes away a copy's picture, and leaves the copy.
func withdrawThumbnail(tx *kv.Tx, id string) {
	editEntry(tx, id, func(e *Entry) { dropThumbnail(tx, e) })
}
