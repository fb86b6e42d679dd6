// Package publisher serves publishers: what we hold of theirs, and how they get out.
package publisher

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/coordination"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
)

// Config is what a Service is made of.
type Config struct {
	*store.Store
	Gate      *fetch.Gate
	Rulebook  *fetch.Rulebook
	Collector *collect.Collector
	Agents    fetch.Agents
	// NotifyURL, when set, is told of each new request, through Client. PublicURL, when set, gives that a link to its review page.
	NotifyURL, PublicURL string
	Client               *http.Client
	Log                  *slog.Logger
}

// Service is safe for concurrent use. Its methods take a site as a person typed it.
type Service struct {
	config Config
	// announced wakes the webhook.
	announced kv.Signal
}

// New returns the service.
func New(config Config) *Service { return &Service{config: config, announced: kv.NewSignal()} }

// Fault is what is wrong with one field.
type Fault struct{ Field, Message string }

// Faults is the error for input that a person must correct.
type Faults []Fault

func (faults Faults) Error() string {
	named := make([]string, len(faults))
	for i, fault := range faults {
		named[i] = fault.Field + ": " + fault.Message
	}
	return strings.Join(named, " ")
}

// Of returns the messages for a field.
func (faults Faults) Of(field string) (messages []string) {
	for _, fault := range faults {
		if fault.Field == field {
			messages = append(messages, fault.Message)
		}
	}
	return messages
}

// FaultIn returns one fault in a field.
func FaultIn(field, format string, args ...any) Faults {
	return Faults{{field, fmt.Sprintf(format, args...)}}
}

// TooOften is the error of a public form that has been used up for now.
type TooOften struct{ *recipe.Refusal }

// spend uses a quota that replicas share. why starts the message of a refusal.
func (s *Service) spend(ctx context.Context, quota coordination.Quota, why string) error {
	wait, err := s.config.Coordination.Spend(ctx, quota)
	if wait <= 0 || err != nil {
		return err
	}
	count, unit := (wait-1)/time.Second+1, "s"
	if wait > time.Minute {
		count, unit = (wait-1)/time.Minute+1, "minutes"
	}
	return TooOften{recipe.Refuse(recipe.RateLimited, "%s Try again in %d %s.", why, count, unit).For(wait)}
}
