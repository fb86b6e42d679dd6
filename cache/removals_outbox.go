package cache

import (
	"context"
	"time"
)

const announcementPrefix = "unannounced/"

// Announcement is a removal request that the operator's webhook has yet to accept.
type Announcement struct {
	RemovalID string    `json:"removal_id"`
	Failures  int       `json:"failures,omitempty"`
	NotBefore time.Time `json:"not_before,omitzero"`
}

// Announcements returns all that are still owed, in no order.
func (s *Store) Announcements(ctx context.Context) (owed []Announcement, err error) {
	err = s.view(ctx, func(tx *txn) error {
		owed = values(announcements.under(tx, announcementPrefix))
		return nil
	})
	return owed, err
}

// PostponeAnnouncement stores an announcement as it stands after a failure.
func (s *Store) PostponeAnnouncement(ctx context.Context, announcement Announcement) error {
	return s.update(ctx, func(tx *txn) error {
		announcements.put(tx, announcementPrefix+announcement.RemovalID, announcement)
		return nil
	})
}

// FinishAnnouncement records that the webhook has accepted a request.
func (s *Store) FinishAnnouncement(ctx context.Context, removalID string) error {
	return s.update(ctx, func(tx *txn) error {
		announcements.delete(tx, announcementPrefix+removalID)
		return nil
	})
}
