package budget

import (
	"slices"
	"time"
)

const (
	// FirstSlowDown is how long a host is left alone when it asks us to slow down without
	// saying for how long. It doubles each time in a row, up to MaxRetryAfter.
	FirstSlowDown = time.Minute
	// standAside is how long scheduled work leaves a free turn to a person who was told to come back for it.
	standAside = 30 * time.Second
	// handOver is how long a free turn is left to the replica that is next, which has to poll for it.
	handOver = slowestPoll + 100*time.Millisecond
	// timedAnswers is how many answers a host is judged by, so that one odd page misleads nobody.
	timedAnswers = 3
)

// hostState is what the ledger keeps of a host.
type hostState struct {
	Holder    string    `json:"holder,omitempty"`
	Process   string    `json:"process,omitempty"`
	LeaseEnds time.Time `json:"lease_ends,omitzero"`
	LastStart time.Time `json:"last_start,omitzero"`
	LastEnd   time.Time `json:"last_end,omitzero"`
	DelayFrom time.Time `json:"delay_from,omitzero"`
	NotBefore time.Time `json:"not_before,omitzero"`

	PersonTurnedAway bool `json:"person_turned_away,omitempty"`
	// NextProcess is a replica where a person waits, which the last holder's must not keep outrunning.
	NextProcess string `json:"next_process,omitempty"`
	// SlowDowns counts how often the host has asked us to slow down since it last served a page.
	SlowDowns   int             `json:"slow_downs,omitempty"`
	AnswerTimes []time.Duration `json:"answer_times,omitempty"`
}

func (h *hostState) opensAt(asked TurnRequest, process string) time.Time {
	opens := latest(h.NotBefore, latest(h.LastStart.Add(asked.Gap), h.DelayFrom.Add(asked.CrawlDelay)))
	if h.PersonTurnedAway && asked.Priority == ForSchedule {
		opens = opens.Add(standAside)
	}
	if h.NextProcess != "" && h.NextProcess != process {
		opens = latest(opens, h.LastEnd).Add(handOver)
	}
	return opens
}

func (h *hostState) start(at time.Time, startsDelay bool) {
	h.LastStart = latest(h.LastStart, at)
	if startsDelay {
		h.DelayFrom = latest(h.DelayFrom, at)
	}
}

// followClock moves all times back with a clock that has been set back, as if no time had passed since
// the last request. Every gap and pause is then kept, but only once. It reports whether it moved them.
func (h *hostState) followClock(now time.Time) bool {
	setBack := latest(h.LastStart, h.LastEnd).Sub(now)
	// A request's arrival is rightly put a moment ahead.
	if setBack <= time.Second {
		return false
	}
	for _, at := range []*time.Time{&h.LeaseEnds, &h.LastStart, &h.LastEnd, &h.DelayFrom, &h.NotBefore} {
		if !at.IsZero() {
			*at = at.Add(-setBack)
		}
	}
	return true
}

// answerTime is the lower median of the last answers, or 0 until there are two.
func (h *hostState) answerTime() time.Duration {
	if len(h.AnswerTimes) < 2 {
		return 0
	}
	return slices.Sorted(slices.Values(h.AnswerTimes))[(len(h.AnswerTimes)-1)/2]
}

func (h *hostState) nextSlowDown() time.Duration {
	return min(FirstSlowDown<<min(h.SlowDowns, 16), MaxRetryAfter)
}

// learn takes in an exchange that began took ago.
func (h *hostState) learn(outcome Outcome, took time.Duration, now time.Time) {
	if !outcome.Untimed {
		h.AnswerTimes = append(h.AnswerTimes[max(len(h.AnswerTimes)+1-timedAnswers, 0):], took)
	}
	hold := min(outcome.RetryAfter, MaxRetryAfter)
	switch {
	case outcome.SlowDown:
		hold = h.nextSlowDown()
		h.SlowDowns++
	case outcome.Served:
		h.SlowDowns = 0
	}
	if hold > 0 {
		h.NotBefore = latest(h.NotBefore, now.Add(hold))
	}
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
