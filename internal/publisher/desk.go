// Package publisher serves publishers: what we hold of theirs, and how they get out.
package publisher

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/collect"
	"larder/internal/fetch"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

// Config is what a Desk is made of.
type Config struct {
	Store     *cache.Store
	Gate      *fetch.Gate
	Rulebook  *fetch.Rulebook
	Collector *collect.Collector
	Agents    fetch.Agents
	// Webhook, when set, is told of each new request.
	Webhook *Webhook
	Log     *slog.Logger
}

// Desk is safe for concurrent use. Its methods take a site as a person typed it.
type Desk struct {
	store     *cache.Store
	gate      *fetch.Gate
	rulebook  *fetch.Rulebook
	collector *collect.Collector
	agents    fetch.Agents
	webhook   *Webhook
	log       *slog.Logger
}

// NewDesk returns a desk.
func NewDesk(c Config) *Desk {
	return &Desk{store: c.Store, gate: c.Gate, rulebook: c.Rulebook, collector: c.Collector, agents: c.Agents, webhook: c.Webhook, log: c.Log}
}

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

// Of returns the message for a field, or "".
func (faults Faults) Of(field string) string {
	for _, fault := range faults {
		if fault.Field == field {
			return fault.Message
		}
	}
	return ""
}

func faultIn(field, format string, args ...any) Faults {
	return Faults{{field, fmt.Sprintf(format, args...)}}
}

// Domain returns the site that a host name, IP address or pasted URL names. The error is Faults.
func Domain(typed string) (string, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", faultIn("domain", "Give the site's address, such as example.com.")
	}
	domain, err := weburl.Domain(typed)
	switch {
	case err == nil:
		return domain, nil
	case len(typed) > weburl.MaxLength:
		return "", faultIn("domain", "The address is longer than %d characters.", weburl.MaxLength)
	}
	return "", faultIn("domain", "%v.", err)
}

// TooOften is the error of a public form that has been used up for now.
type TooOften struct{ *recipe.Refusal }

// spend uses a quota that replicas share. why starts the message of a refusal.
func (d *Desk) spend(ctx context.Context, quota cache.Quota, why string) error {
	wait, err := d.store.Spend(ctx, quota)
	if wait <= 0 || err != nil {
		return err
	}
	count, unit := (wait-1)/time.Second+1, "s"
	if wait > time.Minute {
		count, unit = (wait-1)/time.Minute+1, "minutes"
	}
	return TooOften{recipe.Refuse(recipe.RateLimited, "%s Try again in %d %s.", why, count, unit).For(wait)}
}
