package kv

import (
	"context"
	"strings"
	"time"

	"larder/internal/recipe"
)

const (
	lineageKey = "lineage"
	restoreKey = "restore"
	// deletionCount counts the transactions that must not be lost, and names the lock under which it rises.
	deletionCount = "deletions"
)

// A lineage names one incarnation of the data. These two are no engine's, so the next start notices them anywhere.
const (
	restoredLineage = "backup"
	// salvagedLineage waits for nobody, since the repair has told the operator what was lost.
	salvagedLineage = "salvaged"
)

var (
	lineages = Table[string](housekeeping)                   // one record
	restores = NewTable[restoreRecord]("restores", Mirrored) // one record, of the last restore or failover
)

// Restore says that the data is from a backup, and may lack later opt-outs, withdrawals and deletions.
type Restore struct {
	// BackupAt is a time up to which the backup has everything. It is zero when that is not known.
	BackupAt time.Time `json:"backup_at,omitzero"`
}

type restoreRecord struct {
	Restore
	Waiting bool `json:"waiting"`
	// LostUntil is when data that lacks something was last confirmed.
	LostUntil time.Time `json:"lost_until,omitzero"`
	// FailedOverFrom is the lineage whose witnesses can end the wait. It is empty when only the operator can.
	FailedOverFrom string `json:"failed_over_from,omitempty"`
	// Deletions is the deletionCount that the data came with.
	Deletions int64 `json:"deletions"`
}

func (r *Restore) refusal() *recipe.Refusal {
	backup := "a backup"
	if !r.BackupAt.IsZero() {
		backup = "a backup of " + r.BackupAt.UTC().Format("2 Jan 2006, 15:04 UTC")
	}
	return recipe.Refuse(recipe.Unavailable, "This server was restored from %s. It serves and fetches nothing until its "+
		"operator has entered the later removals and confirmed, on /admin or with POST /admin/v1/restore.", backup).For(time.Minute)
}

// Restored returns the restore that waits for the operator, or nil.
func (db *DB) Restored() *Restore {
	if record := db.restores.Get(restoreKey); record != nil && record.Waiting {
		return &record.Restore
	}
	return nil
}

func (db *DB) logRestore() {
	if restore := db.Restored(); restore != nil {
		db.log.Warn(restore.refusal().Detail)
	}
}

// ConfirmRestore ends the wait, on every replica.
func (db *DB) ConfirmRestore(ctx context.Context) error {
	return db.Write(ctx, Everything(), func(tx *Tx) {
		record, _ := restores.Get(tx, restoreKey)
		record.Waiting, record.LostUntil = false, tx.Now()
		restores.Put(tx, restoreKey, record)
	})
}

// LostUntil returns the end of the last stretch of time whose changes a restore has lost, or the zero time.
func (db *DB) LostUntil() time.Time {
	if record := db.restores.Get(restoreKey); record != nil {
		return record.LostUntil
	}
	return time.Time{}
}

// MarkRestored has the next Start treat the data as restored from a backup.
func (db *DB) MarkRestored(ctx context.Context) error {
	return db.Write(ctx, Everything(), func(tx *Tx) { lineages.Put(tx, lineageKey, restoredLineage) })
}

// MustNotBeLost makes a failover that loses this transaction wait for the operator. One that erases needs no call.
func (tx *Tx) MustNotBeLost() {
	tx.Finally(deletionCount, func() {
		if tx.deletion == 0 {
			last, _ := Counters.Get(tx, deletionCount)
			tx.deletion = last + 1
			Counters.Put(tx, deletionCount, tx.deletion)
		}
	})
}

// noticeRestore comes before each load.
func (db *DB) noticeRestore(ctx context.Context) error {
	lineage, err := db.engine.lineage(ctx)
	if err != nil {
		return err
	}
	seenLineage, seenDeletions := db.witness.saw()
	// Most loads have nothing to do, and must not make running replicas wait.
	unchanged, err := Read(ctx, db, func(tx *Tx) bool {
		stored, _ := lineages.Get(tx, lineageKey)
		deletions, _ := Counters.Get(tx, deletionCount)
		asWeLeftIt := seenLineage == lineage && deletions >= seenDeletions
		return stored == lineage && (seenLineage == "" || asWeLeftIt)
	})
	if err == nil && !unchanged {
		err = db.Write(ctx, Everything(), func(tx *Tx) {
			lastRun, _ := moments.Get(tx, lastRunKey)
			stored, _ := lineages.Get(tx, lineageKey)
			if lineages.Has(tx, lineageKey) && !sameLineage(stored, lineage) {
				db.changeLineage(tx, stored, lineage, lastRun)
			}
			lineages.Put(tx, lineageKey, lineage)
			if seenLineage != "" {
				db.testify(tx, lineage, lastRun)
			}
		})
	}
	if err == nil {
		db.witness.beginAgain(lineage)
	}
	return err
}

// splitLineage cuts off PostgreSQL's timeline, which is empty where we may not read it.
func splitLineage(lineage string) (timeline, data string) {
	if strings.Count(lineage, " ") < 2 {
		return "", lineage
	}
	timeline, data, _ = strings.Cut(lineage, " ")
	return timeline, data
}

func sameData(a, b string) bool {
	_, a = splitLineage(a)
	_, b = splitLineage(b)
	return a == b
}

func sameLineage(a, b string) bool {
	timelineA, _ := splitLineage(a)
	timelineB, _ := splitLineage(b)
	return sameData(a, b) && (timelineA == timelineB || timelineA == "" || timelineB == "")
}

func (db *DB) changeLineage(tx *Tx, from, to string, backupAt time.Time) {
	switch {
	case from == salvagedLineage, from == "": // a damaged record reads as empty
		db.schema.AfterRestore(tx)
	case sameData(from, to):
		db.wait(tx, backupAt, from)
	default:
		db.wait(tx, backupAt, "")
	}
}

// wait stops all serving and fetching. A wait that has not ended keeps its date, and is now the operator's to end.
func (db *DB) wait(tx *Tx, backupAt time.Time, failedOverFrom string) {
	db.schema.AfterRestore(tx)
	record, _ := restores.Get(tx, restoreKey)
	if record.Waiting {
		backupAt, failedOverFrom = record.BackupAt, ""
	}
	record.Waiting, record.BackupAt, record.FailedOverFrom = true, backupAt, failedOverFrom
	record.Deletions, _ = Counters.Get(tx, deletionCount)
	restores.Put(tx, restoreKey, record)
}

// testify compares the data with what this process saw before it lost the database.
func (db *DB) testify(tx *Tx, lineage string, lastRun time.Time) {
	seenLineage, seenDeletions := db.witness.saw()
	record, _ := restores.Get(tx, restoreKey)
	kept, _ := Counters.Get(tx, deletionCount)
	failedOver := record.FailedOverFrom == seenLineage && seenLineage != lineage
	if failedOver {
		// Replicas that came back sooner may have raised the count since.
		kept = record.Deletions
	}
	switch {
	case kept < seenDeletions:
		db.wait(tx, lastRun, "")
	case failedOver && record.Waiting:
		db.log.Info("the database has failed over, and lost no removal or deletion")
		record.Waiting = false
		restores.Put(tx, restoreKey, record)
	}
}
