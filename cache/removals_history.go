package cache

import (
	"context"
	"time"
)

const optOutChangePrefix = "opt-out change/"

// OptOutChange is the permanent record of an opt-out that was made without a request, or lifted.
type OptOutChange struct {
	Domain  string    `json:"domain"`
	Lifted  bool      `json:"lifted"`
	At      time.Time `json:"at"`
	Note    string    `json:"note,omitempty"`
	Removed Effect    `json:"removed"`
}

func recordOptOutChange(tx *txn, change OptOutChange) {
	change.At = tx.now()
	optOutChanges.put(tx, optOutChangePrefix+sequenceKey(nextNumber(tx, "opt_out_changes")), change)
}

// OptOutChanges returns the whole record, oldest first.
func (s *Store) OptOutChanges(ctx context.Context) (all []OptOutChange, err error) {
	err = s.view(ctx, func(tx *txn) error {
		all = values(optOutChanges.under(tx, optOutChangePrefix))
		return nil
	})
	return all, err
}
