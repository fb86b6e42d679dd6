package publisher

import (
	"context"
	"errors"
	"fmt"
	"time"

	"larder/cache"
)

// resendWindow is how long the same form from the same client means the same request.
const resendWindow = time.Hour

// RequestOnce is Request for a browser, which sends a form again at a second tap or a step back.
// It then returns the first request, unless that has been rejected.
func (d *Desk) RequestOnce(ctx context.Context, client, site string, form Form) (cache.Removal, error) {
	request, err := d.admit(ctx, client, site, form)
	if err != nil {
		return request, err
	}
	subject := fmt.Sprintf("removal form %q", append([]string{client, request.Domain, request.Email, request.Message}, request.URLs...))
	// A second tap cancels the first, which must still leave its note.
	ctx, release, err := d.store.ClaimContext(context.WithoutCancel(ctx), subject)
	if err != nil {
		return cache.Removal{}, err
	}
	defer release()
	if sent := d.store.Recall(subject); sent != nil {
		first, err := d.store.Removal(ctx, sent.Detail)
		if !errors.Is(err, cache.ErrNotFound) && first.Status != cache.RemovalRejected && !d.isLifted(first) {
			return first, err
		}
	}
	if request, err = d.record(ctx, client, request); err != nil {
		return request, err
	}
	if err := d.store.Remember(ctx, subject, cache.Memory{Detail: request.ID, Until: time.Now().Add(resendWindow)}); err != nil {
		d.log.Warn("a removal form that is sent again will count as new", "error", err)
	}
	return request, nil
}
