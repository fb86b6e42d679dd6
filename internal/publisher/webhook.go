package publisher

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/store/coordination"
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

// WebhookConfig is what a Webhook is made of.
type WebhookConfig struct {
	URL string
	// PublicURL, when set, gives each announcement a link to its review page.
	PublicURL    string
	Copies       *cache.Store
	Removals     *removals.Store
	Coordination *coordination.Store
	Client       *http.Client
	Log          *slog.Logger
}

// Webhook tells the operator of each new request, at least once. What is owed
// is in the store, so it outlives this process, and one replica sends at a time.
type Webhook struct {
	config WebhookConfig
	woken  chan struct{}
}

// NewWebhook returns a webhook that delivers while Run runs.
func NewWebhook(config WebhookConfig) *Webhook {
	return &Webhook{config: config, woken: make(chan struct{}, 1)}
}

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

func (w *Webhook) wake() {
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

// Run delivers until ctx ends.
func (w *Webhook) Run(ctx context.Context) {
	for {
		wait, err := w.deliverDue(ctx)
		if err != nil && ctx.Err() == nil {
			w.config.Log.Error("the webhook's queue cannot be used", "error", err)
		}
		select {
		case <-w.woken:
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// deliverDue returns how long to wait before the next round.
func (w *Webhook) deliverDue(ctx context.Context) (time.Duration, error) {
	if behind := w.config.Copies.Current() != nil; behind {
		// A restored store sends nothing.
		return firstRetry, nil
	}
	ctx, release, ok, err := w.config.Coordination.TryClaim(ctx, "removal webhook")
	if err != nil {
		return outboxPoll, err
	}
	if !ok {
		// The holder may have read the queue before our request joined it.
		return firstRetry, nil
	}
	defer release()
	owed, err := w.config.Removals.Announcements(ctx)
	next := time.Now().Add(outboxPoll)
	for _, a := range owed {
		if !a.NotBefore.After(time.Now()) {
			a.NotBefore, err = w.attempt(ctx, a)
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
func (w *Webhook) attempt(ctx context.Context, a removals.Announcement) (retryAt time.Time, err error) {
	request, err := w.config.Removals.Get(ctx, a.RemovalID)
	if errors.Is(err, kv.ErrNotFound) {
		// Its record is damaged, and must not hold up the others.
		return time.Time{}, w.config.Removals.FinishAnnouncement(ctx, a.RemovalID)
	}
	if err != nil {
		return time.Time{}, err
	}
	failure := w.post(ctx, request)
	if failure == nil {
		return time.Time{}, w.config.Removals.FinishAnnouncement(context.WithoutCancel(ctx), a.RemovalID)
	}
	if ctx.Err() != nil {
		return time.Time{}, ctx.Err()
	}
	pause := min(firstRetry<<min(a.Failures, 20), slowestRetry)
	w.config.Log.Warn("--notify-url did not take a removal request", "number", request.Number, "error", failure, "retry_in", pause)
	a.Failures, a.NotBefore = a.Failures+1, time.Now().Add(pause)
	return a.NotBefore, w.config.Removals.PostponeAnnouncement(ctx, a)
}

func (w *Webhook) post(ctx context.Context, request removals.Request) error {
	body, err := json.Marshal(w.announce(request))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, deliveryTime)
	defer cancel()
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, w.config.URL, bytes.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("User-Agent", "Larder/1.0")
	response, err := w.config.Client.Do(post)
	if err != nil {
		return withoutURL(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	return nil
}

func (w *Webhook) announce(request removals.Request) announcement {
	a := announcement{
		Event: "removal.requested", Text: fmt.Sprintf("Removal request %d, for %s, is waiting for review.", request.Number, request.Domain),
		ID: request.ID, Domain: request.Domain, URLs: append([]string{}, request.URLs...), CreatedAt: request.CreatedAt,
	}
	if w.config.PublicURL != "" {
		a.ReviewURL = w.config.PublicURL + "/admin/removals/" + request.ID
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
