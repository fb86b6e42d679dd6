package recipe

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// Reason is the API's code for why a source gave no recipe, or a copy was withdrawn.
type Reason string

// The reason codes. They are part of the API: add to them, rename none.
const (
	OptedOut          Reason = "opted_out"
	RobotsDisallowed  Reason = "robots_disallowed"
	RobotsUnreachable Reason = "robots_unreachable"
	CrawlDelay        Reason = "crawl_delay"
	AddressRefused    Reason = "address_refused"
	Paywalled         Reason = "paywalled"
	Challenged        Reason = "challenged"
	NotPermitted      Reason = "not_permitted"
	Unreachable       Reason = "unreachable"
	Gone              Reason = "gone"
	TooLarge          Reason = "too_large"
	NoRecipe          Reason = "no_recipe"
	Incomplete        Reason = "incomplete"
	OffTopic          Reason = "off_topic"
	Filtered          Reason = "filtered"
	Duplicate         Reason = "duplicate"
	PoorFit           Reason = "poor_fit"
	NoCandidates      Reason = "no_candidates"
	SearchFailed      Reason = "search_failed"
	Deadline          Reason = "deadline"
	RateLimited       Reason = "rate_limited"
	InvalidURL        Reason = "invalid_url"
	Unavailable       Reason = "unavailable"
	NotFollowed       Reason = "not_followed"
	NoYouTubeKey      Reason = "no_youtube_key"
	Unreadable        Reason = "unreadable"
	ListFull          Reason = "list_full"
	Edited            Reason = "edited"
	Removed           Reason = "removed"
	StepsRemoved      Reason = "steps_removed"
	Hidden            Reason = "hidden"
	Expired           Reason = "expired"
	NotFound          Reason = "not_found"
)

// Circumstantial reports whether the reason says something about this request
// and not about the page. Such a reason is never remembered or held against it.
func (r Reason) Circumstantial() bool {
	switch r {
	case Filtered, Duplicate, PoorFit, CrawlDelay, RateLimited, SearchFailed, Deadline, Unavailable:
		return true
	}
	return false
}

// Refusal is the error for every expected way of not getting a recipe.
type Refusal struct {
	Reason Reason
	// Detail is a sentence that an app can show.
	Detail string
	// RetryAfter is set when the refusal will pass.
	RetryAfter time.Duration
	// Personal says that it holds only for the person who asked, and not for others who share the work.
	Personal bool
	// Cause is the fault of ours behind it, if any. It is for the log alone.
	Cause error
}

// Refuse returns a Refusal with a formatted detail.
func Refuse(reason Reason, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}

// For returns a copy of the refusal that passes after wait.
func (r Refusal) For(wait time.Duration) *Refusal {
	r.RetryAfter = wait
	return &r
}

// RetrySeconds is RetryAfter rounded up, as the API gives it.
func (r *Refusal) RetrySeconds() int {
	return int((max(r.RetryAfter, 0) + time.Second - 1) / time.Second)
}

func (r *Refusal) Error() string {
	if r.Cause != nil {
		return string(r.Reason) + ": " + r.Cause.Error()
	}
	return string(r.Reason) + ": " + r.Detail
}

// AsRefusal returns the Refusal in err, or nil when err is nil. An ended context
// is a missed deadline; any other error is a fault of ours, so Unavailable.
func AsRefusal(err error) *Refusal {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return Refuse(Deadline, "The time for this request ran out.").For(time.Second)
	}
	// What follows the first colon can name a database's user and address, and is for the log alone.
	summary, _, _ := strings.Cut(err.Error(), ":")
	return &Refusal{Reason: Unavailable, Detail: "Larder cannot do this now: " + summary + ".", RetryAfter: 5 * time.Second, Cause: err}
}
