package publisher

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"larder/internal/kv"
	"larder/internal/store/removals"
)

const (
	// Retries double from firstRetry to slowestRetry, and never end.
	firstRetry   = time.Second
	slowestRetry = 10 * time.Minute
	// outboxPoll is how soon an announcement that a dead replica left behind is noticed.
	outboxPoll   = 30 * time.Second
	deliveryTime = 15 * time.Second
)

// announcement leaves out the sender's address and message, since it often ends in a chat room.
type announcement struct {
	Event     string    `json:"event"`
	Text      string    `json:"text"`
	ID        string    `json:"id"`
	Domain    string    `json:"domain"`
	URLs      []string  `json:"urls"`
	CreatedAt time.Time `json:"created_at"`
	ReviewURL string    `json:"review_url,omitempty"`
}

// RunWebhook tells the operator of each new request, at least once, until ctx ends. What
// is owed is in the store, so it outlives this process, and one replica sends at a time.
func (s *Service) RunWebhook(ctx context.Context) {
	for ctx.Err() == nil {
		wait, err := s.deliverDue(ctx)
		if err != nil && ctx.Err() == nil {
			s.config.Log.Error("the webhook's queue cannot be used", "error", err)
		}
		s.announced.Await(ctx, wait)
	}
}

// deliverDue returns how long to wait before the next round.
func (s *Service) deliverDue(ctx context.Context) (time.Duration, error) {
	if behind := s.config.DB.Current() != nil; behind {
		// A restored store sends nothing.
		return firstRetry, nil
	}
	ctx, release, ok, err := s.config.DB.TryClaim(ctx, "removal webhook")
	if err != nil {
		return outboxPoll, err
	}
	if !ok {
		// The holder may have read the queue before our request joined it.
		return firstRetry, nil
	}
	defer release()
	owed, err := s.config.Removals.Announcements(ctx)
	next := time.Now().Add(outboxPoll)
	for _, a := range owed {
		if !a.NotBefore.After(time.Now()) {
			a.NotBefore, err = s.attempt(ctx, a)
			if err != nil {
				return outboxPoll, err
			}
		}
		if !a.NotBefore.IsZero() && a.NotBefore.Before(next) {
			next = a.NotBefore
		}
	}
	return time.Until(next), err
}

// attempt returns when to try again, or the zero time after a success.
func (s *Service) attempt(ctx context.Context, a removals.Announcement) (retryAt time.Time, err error) {
	request, err := s.config.Removals.Get(ctx, a.RemovalID)
	if errors.Is(err, kv.ErrNotFound) {
		// Its record is damaged, and must not hold up the others.
		return time.Time{}, s.config.Removals.FinishAnnouncement(ctx, a.RemovalID)
	}
	if err != nil {
		return time.Time{}, err
	}
	failure := s.post(ctx, request)
	if failure == nil {
		return time.Time{}, s.config.Removals.FinishAnnouncement(context.WithoutCancel(ctx), a.RemovalID)
	}
	if ctx.Err() != nil {
		return time.Time{}, ctx.Err()
	}
	pause := min(firstRetry<<min(a.Failures, 20), slowestRetry)
	s.config.Log.Warn("--notify-url did not take a removal request", "number", request.Number, "error", failure, "retry_in", pause)
	a.Failures, a.NotBefore = a.Failures+1, time.Now().Add(pause)
	return a.NotBefore, s.config.Removals.PostponeAnnouncement(ctx, a)
}

func (s *Service) post(ctx context.Context, request removals.Request) error {
	body, err := json.Marshal(s.announce(request))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, deliveryTime)
	defer cancel()
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, s.config.NotifyURL, bytes.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("User-Agent", "Larder/1.0")
	response, err := s.config.Client.Do(post)
	if err != nil {
		return withoutURL(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	return nil
}

func (s *Service) announce(request removals.Request) announcement {
	a := announcement{
		Event: "removal.requested", Text: fmt.Sprintf("Removal request %d, for %s, is waiting for review.", request.Number, request.Domain),
		ID: request.ID, Domain: request.Domain, URLs: append([]string{}, request.URLs...), CreatedAt: request.CreatedAt,
	}
	if s.config.PublicURL != "" {
		a.ReviewURL = s.config.PublicURL + "/admin/removals/" + request.ID
		a.Text += " " + a.ReviewURL
	}
	return a
}

// withoutURL keeps the webhook's address, which is often its password, out of the log.
func withoutURL(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	return err
}
