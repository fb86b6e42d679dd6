package kv

import (
	"context"
	"time"
)

const (
	// ordinaryErasure leaves half of the promised day for downtime and retries.
	ordinaryErasure = 12 * time.Hour

	// Counters that hold a time, in Unix milliseconds.
	erasureDue   = "erasure_due"
	erasureBegun = "erasure_begun"
	// unerased and a table's name make the counter that holds the file which an erasure had to leave.
	unerased = "unerased "
)

// EraseSoon records that what the transaction deletes must be gone from the files within a day.
func (tx *Tx) EraseSoon() {
	if tx.eraseBy.IsZero() {
		tx.eraseBy = tx.Now().Add(ordinaryErasure)
	}
}

// EraseAtOnce is EraseSoon without the wait. The transaction holds Everything, so no other can put it off.
func (tx *Tx) EraseAtOnce() { tx.eraseBy = tx.Now() }

// scheduleErasure takes no lock: writers that race here write nearly the same time.
func (tx *Tx) scheduleErasure() {
	if tx.eraseBy.IsZero() {
		return
	}
	if earlier, ok := Counters.Get(tx, erasureDue); !ok || tx.eraseBy.UnixMilli() < earlier {
		Counters.Put(tx, erasureDue, tx.eraseBy.UnixMilli())
	}
}

// Erasing reports whether deleted content may still be readable in the database's files.
func (db *DB) Erasing() bool {
	return db.Counter(erasureDue) != 0 || db.Counter(erasureBegun) != 0 || len(db.unerasedTables()) > 0
}

// RunErasures erases whenever that is due, until ctx ends.
func (db *DB) RunErasures(ctx context.Context) {
	db.Repeat(ctx, "erase deleted content", time.Minute, db.erasureMoved, db.EraseIfDue)
}

func (db *DB) erasureIsDue() bool {
	due := db.Counter(erasureDue)
	return db.Counter(erasureBegun) != 0 || due != 0 && due <= time.Now().Add(time.Second).UnixMilli()
}

// EraseIfDue makes all that was deleted so far unreadable in the database's files. If it is cut short, it stays due.
func (db *DB) EraseIfDue(ctx context.Context) error {
	if !db.erasureIsDue() {
		return db.noticeRewrites(ctx)
	}
	ctx, release, err := db.Claim(ctx, "erasure")
	if err != nil {
		return err
	}
	defer release()
	// Another replica may have done it meanwhile.
	if !db.erasureIsDue() {
		return nil
	}
	// What is deleted from here on sets a new due time, since this erasure may miss it.
	err = db.Write(ctx, Everything(), func(tx *Tx) {
		Counters.Put(tx, erasureBegun, tx.Now().UnixMilli())
		if Counters.Has(tx, erasureDue) {
			Counters.Delete(tx, erasureDue)
		}
	})
	if err != nil {
		return err
	}
	left, err := db.engine.erase(ctx)
	if err != nil {
		return err
	}
	return db.Write(ctx, Under(unerased), func(tx *Tx) {
		Counters.Delete(tx, erasureBegun)
		Counters.DeleteUnder(tx, unerased)
		for table, file := range left {
			Counters.Put(tx, unerased+table, file)
		}
	})
}
