package removals

import (
	"fmt"
	"slices"

	"larder/cache"
	"larder/internal/kv"
)

// Repair makes the queue agree with the requests, and carries out again every removal that is on record.
// dropped is told of each request that is lost.
func (s *Store) Repair(dropped func(what string)) []kv.Step {
	dropStrays := summaries.Each("", func(tx *kv.Tx, r kv.Row[summary]) {
		if !requests.Has(tx, r.Value.Status.key(r.Key)) {
			dropped(fmt.Sprintf("the %s removal request no. %d", r.Value.Status, r.Value.Number))
			summaries.Delete(tx, r.Key)
		}
	})
	return slices.Concat([]kv.Step{dropStrays}, UpgradeTo2(), []kv.Step{kv.Once(s.replayRemovals)})
}

// replayRemovals is possible because each opt-out is also in the history, or in the request that was approved.
func (s *Store) replayRemovals(tx *kv.Tx) {
	history := kv.Values(optOutChanges.Under(tx, optOutChangePrefix))
	for _, optOut := range cache.OptOutsIn(tx) {
		history = append(history, OptOutChange{Domain: optOut.Domain, At: optOut.At, Note: optOut.Note})
	}
	cache.RestoreBlocklist(tx, func() {
		for _, request := range kv.Values(requests.Under(tx, Approved.key(""))) {
			if len(request.URLs) > 0 {
				s.remove(tx, request.Domain, request.URLs, request.Note)
			} else {
				history = append(history, OptOutChange{Domain: request.Domain, At: request.DecidedAt, Note: request.Note})
			}
		}
		// Stable, so that of a lifting and an opt-out at one moment the opt-out stands.
		slices.SortStableFunc(history, func(a, b OptOutChange) int { return a.At.Compare(b.At) })
		last := map[string]OptOutChange{}
		for _, change := range history {
			last[change.Domain] = change
		}
		for domain, change := range last {
			if change.Lifted {
				cache.Unblock(tx, domain)
			} else {
				cache.Block(tx, cache.OptOut{Domain: domain, At: change.At, Note: change.Note}, nil)
				s.remove(tx, domain, nil, change.Note)
			}
		}
	})
}
