package publisher

import (
	"context"
	"errors"
	"fmt"
	"time"

	"larder/internal/kv"
	"larder/internal/store/removals"
)

// resendWindow is how long the same form from the same client means the same request.
const resendWindow = time.Hour

// RequestOnce is Request for a browser, which sends a form again at a second tap or a step back.
// It then returns the first request, unless that has been rejected.
func (s *Service) RequestOnce(ctx context.Context, client, site string, form Form) (removals.Request, error) {
	request, err := s.admit(ctx, client, site, form)
	if err != nil {
		return request, err
	}
	subject := fmt.Sprintf("removal form %q", append([]string{client, request.Domain, request.Email, request.Message}, request.URLs...))
	// A second tap cancels the first, which must still leave its note.
	ctx, release, err := s.config.DB.Claim(context.WithoutCancel(ctx), subject)
	if err != nil {
		return removals.Request{}, err
	}
	defer release()
	if id, sent := s.config.Removals.SentForms.Get(subject); sent {
		first, err := s.config.Removals.Get(ctx, id)
		if !errors.Is(err, kv.ErrNotFound) && first.Status != removals.Rejected && !s.isLifted(first) {
			return first, err
		}
	}
	request, err = s.record(ctx, client, request)
	if err != nil {
		return request, err
	}
	if err := s.config.Removals.SentForms.Put(ctx, subject, request.ID, resendWindow); err != nil {
		s.config.Log.Warn("a removal form that is sent again will count as new", "error", err)
	}
	return request, nil
}
