package removals

import (
	"context"
	"time"

	"larder/internal/kv"
)

const announcementPrefix = "unannounced/"

// Announcement is a removal request that the operator's webhook has yet to accept.
type Announcement struct {
	RemovalID string    `json:"removal_id"`
	Failures  int       `json:"failures,omitempty"`
	NotBefore time.Time `json:"not_before,omitzero"`
}

// Announcements returns all that are still owed, in no order.
func (s *Store) Announcements(ctx context.Context) ([]Announcement, error) {
	return announcements.All(ctx, s.db, announcementPrefix)
}

// PostponeAnnouncement stores an announcement as it stands after a failure.
func (s *Store) PostponeAnnouncement(ctx context.Context, announcement Announcement) error {
	return announcements.Save(ctx, s.db, announcementPrefix+announcement.RemovalID, announcement)
}

// FinishAnnouncement records that the webhook has accepted a request.
func (s *Store) FinishAnnouncement(ctx context.Context, removalID string) error {
	key := announcementPrefix + removalID
	return s.db.Write(ctx, kv.Under(announcements.Lock(key)), func(tx *kv.Tx) { announcements.Delete(tx, key) })
}
