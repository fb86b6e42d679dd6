package publisher

import (
	"context"
	"time"

	"larder/internal/store/removals"
)

// Review is a request with all that a reviewer needs to decide it, or with its decision.
type Review struct {
	ID        string          `json:"id" doc:"Names the request in other calls."`
	Number    int64           `json:"number" doc:"Counts the requests in the order in which they came."`
	Status    removals.Status `json:"status" enum:"pending,approved,rejected" doc:"Where the request stands. It is decided once."`
	Domain    string          `json:"domain" doc:"The site, in its one spelling: lower case, ASCII and without www."`
	URLs      []string        `json:"urls" doc:"Empty for the whole site and its subdomains."`
	HeldPages []string        `json:"held_pages,omitempty" doc:"The page of every shared copy that urls covers, or covered at the decision."`
	Email     string          `json:"email" doc:"The sender's address, as typed."`
	Message   string          `json:"message" doc:"What the sender wrote."`
	CreatedAt time.Time       `json:"created_at" doc:"When the request came."`

	EmailOnDomain bool             `json:"email_on_domain" doc:"The address is as typed: nobody has confirmed that it is the sender's."`
	Code          string           `json:"code" doc:"What the sender may put in a robots.txt comment."`
	CodeFound     bool             `json:"code_found" doc:"Whether the site's own robots.txt held the code: when last read, or at the decision."`
	CodeSought    bool             `json:"code_sought" doc:"Whether that file had been read since the request came. If not, a false code_found says nothing."`
	RobotsReadAt  time.Time        `json:"robots_read_at,omitzero" required:"false" doc:"While pending: when that file was last read, if ever."`
	WouldRemove   *removals.Effect `json:"would_remove,omitempty" doc:"While pending."`

	DecidedAt time.Time        `json:"decided_at,omitzero" required:"false" doc:"When it was approved or rejected."`
	Note      string           `json:"note,omitempty" doc:"The reviewer's note."`
	Removed   *removals.Effect `json:"removed,omitempty" doc:"Once approved."`
}

// Review returns one request, or kv.ErrNotFound.
func (s *Service) Review(ctx context.Context, id string) (Review, error) {
	request, err := s.config.Removals.Get(ctx, id)
	if err != nil {
		return Review{}, err
	}
	return s.review(ctx, request)
}

// ListedPages returns the marked lines of one request, or kv.ErrNotFound.
func (s *Service) ListedPages(ctx context.Context, id string) ([]ListedPage, error) {
	request, err := s.config.Removals.Get(ctx, id)
	return s.listedPages(request), err
}

// Reviews returns a Review of each of these requests.
func (s *Service) Reviews(ctx context.Context, requests []removals.Request) (reviews []Review, err error) {
	reviews = make([]Review, len(requests))
	for i, request := range requests {
		reviews[i], err = s.review(ctx, request)
		if err != nil {
			return nil, err
		}
	}
	return reviews, nil
}

func (s *Service) review(ctx context.Context, request removals.Request) (Review, error) {
	review := Review{
		ID: request.ID, Number: request.Number, Status: request.Status, Domain: request.Domain,
		URLs: append([]string{}, request.URLs...), Email: request.Email, Message: request.Message, CreatedAt: request.CreatedAt,
		EmailOnDomain: emailIsOnDomain(request.Email, request.Domain), Code: request.Code, CodeFound: request.CodeFound,
		CodeSought: !request.CodeUnsought, HeldPages: request.Covered,
		DecidedAt: request.DecidedAt, Note: request.Note,
	}
	if request.Status == removals.Approved {
		review.Removed = &request.Removed
	}
	if request.Status != removals.Pending {
		return review, nil
	}
	files := s.ownRobots(request.Domain)
	review.CodeFound, review.RobotsReadAt = s.codeIsIn(files, request), lastRead(files, request.Domain)
	review.CodeSought = review.CodeFound || !review.RobotsReadAt.Before(request.CreatedAt)
	preview, err := s.config.Removals.Preview(ctx, request.Domain, request.URLs)
	review.WouldRemove, review.HeldPages = &preview.Effect, preview.Pages
	return review, err
}

// Decide approves or rejects a pending request. The sender sees the note.
// The error is Faults, kv.ErrNotFound, removals.ErrDecided or the store's.
func (s *Service) Decide(ctx context.Context, id string, status removals.Status, note string) (Review, error) {
	note, err := Note(note)
	if err != nil {
		return Review{}, err
	}
	request, err := s.config.Removals.Get(ctx, id)
	if err != nil {
		return Review{}, err
	}
	shown, err := s.review(ctx, request)
	if err != nil {
		return Review{}, err
	}
	decision := removals.Decision{
		Status: status, Note: note, CodeFound: shown.CodeFound, CodeUnsought: !shown.CodeSought, Covered: shown.HeldPages, Unmatched: s.unmatched(request),
	}
	request, err = s.config.Removals.Decide(ctx, id, decision)
	if err != nil {
		return Review{}, err
	}
	s.config.Log.Info("a removal request was decided", "number", request.Number, "status", status)
	return s.review(ctx, request)
}

// Repeats reports whether the request has been decided in just this way, as after a second tap on the button.
func (r Review) Repeats(status removals.Status, typedNote string) bool {
	return r.Status == status && isNote(r.Note, typedNote)
}
