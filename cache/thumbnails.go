package cache

import (
	"context"
	"crypto/rand"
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
	return s.update(ctx, func(tx *txn) error {
		editEntry(tx, id, func(e *Entry) {
			if barredIn(tx, source) != nil || s.rulingIn(tx, e.Agent, source).Refusal != nil {
				return
			}
			dropThumbnail(tx, e)
			e.Thumbnail, e.ThumbnailOf = rand.Text(), source
			thumbnails.put(tx, e.Thumbnail, jpeg)
			imageURLs.put(tx, imageURLKey(e), copyRef{e.ID, e.Agent})
		})
		return nil
	})
}

// Thumbnail returns the picture with this token, or ErrNotFound.
func (s *Store) Thumbnail(ctx context.Context, token string) (jpeg []byte, err error) {
	err = s.view(ctx, func(tx *txn) error { return find(tx, thumbnails, token, &jpeg) })
	return jpeg, err
}

func imageURLKey(e *Entry) string { return siteKey(e.ThumbnailOf) + " " + e.ID }

func dropThumbnail(tx *txn, e *Entry) {
	if e.Thumbnail == "" {
		return
	}
	thumbnails.delete(tx, e.Thumbnail)
	imageURLs.delete(tx, imageURLKey(e))
	e.Thumbnail, e.ThumbnailOf = "", ""
	eraseWithin(tx, ordinaryErasure)
}

// withdrawThumbnail takes away a copy's picture, and leaves the copy.
func withdrawThumbnail(tx *txn, id string) {
	editEntry(tx, id, func(e *Entry) { dropThumbnail(tx, e) })
}
