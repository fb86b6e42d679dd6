package kv

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"larder/internal/recipe"
)

// Format rises when stored data needs an upgrade to be read, or an older Larder would misread it.
const Format = 2

const (
	formatCounter = "format"
	stepBatch     = 200
)

// housekeeping is about this database and not about its data, so Migrate leaves it behind.
var housekeeping = string(NewTable[json.RawMessage]("housekeeping", Plain))

var (
	upgradePlaces = Table[upgradePlace](housekeeping) // one record, "upgrade", while one is under way
	lineages      = Table[string](housekeeping)       // one record, "lineage"
)

var errSuperseded = recipe.Refuse(recipe.Unavailable, "This server is older than its data, and has stopped serving.").For(time.Second)

// Schema is what the parts need done to the data as a whole.
type Schema struct {
	// Upgrade brings data of format 1 to format 2.
	Upgrade []Step
	// AfterRestore runs once on data that has been restored from a backup.
	AfterRestore func(*Tx)
}

// Step works on a batch of records from the key from on. It returns where to go on, or "" when it is done.
type Step func(tx *Tx, from string) (next string)

// Once returns the step that does all its work in one batch.
func Once(work func(*Tx)) Step {
	return func(tx *Tx, _ string) string {
		work(tx)
		return ""
	}
}

// Each returns the step that calls work for each record under a prefix.
func (t Table[V]) Each(prefix string, work func(*Tx, Row[V])) Step {
	return func(tx *Tx, from string) string {
		batch := t.Between(tx, max(from, prefix), prefix+EndOfKeys, stepBatch)
		for _, r := range batch {
			work(tx, r)
		}
		if len(batch) < stepBatch {
			return ""
		}
		return batch[len(batch)-1].Key + "\x00"
	}
}

// upgradePlace is committed with each batch, so that after a crash any process goes on from there.
type upgradePlace struct {
	Step int    `json:"step"`
	From string `json:"from"`
}

func (db *DB) upgrade(ctx context.Context) error {
	// Most starts have nothing to do, and must not make running replicas wait.
	var done bool
	err := db.View(ctx, func(tx *Tx) error {
		format, _ := Counters.GetIntact(tx, formatCounter)
		done = format == Format && !upgradePlaces.Has(tx, "upgrade")
		return nil
	})
	for err == nil && !done {
		err = db.Update(ctx, Everything(), func(tx *Tx) (err error) {
			done, err = db.upgradeSome(tx)
			return err
		})
	}
	return err
}

func (db *DB) upgradeSome(tx *Tx) (done bool, err error) {
	format, found := Counters.GetIntact(tx, formatCounter)
	switch {
	case !found:
		db.isNew = true
		return true, startAfresh(tx)
	case format > Format:
		return false, errNewerFormat(format)
	case format < Format:
		db.log.Info("upgrading the stored data", "from_format", format, "to_format", Format)
		// Raised first, so that no older Larder opens what is half upgraded.
		Counters.Put(tx, formatCounter, Format)
		upgradePlaces.Put(tx, "upgrade", upgradePlace{})
		return false, nil
	}
	place, underWay := upgradePlaces.GetIntact(tx, "upgrade")
	if !underWay || place.Step >= len(db.schema.Upgrade) {
		upgradePlaces.Delete(tx, "upgrade")
		return true, nil
	}
	if place.From = db.schema.Upgrade[place.Step](tx, place.From); place.From == "" {
		place.Step++
	}
	upgradePlaces.Put(tx, "upgrade", place)
	return false, nil
}

// startAfresh gives an empty store its format.
func startAfresh(tx *Tx) error {
	for _, name := range TableNames() {
		if Table[struct{}](name).Count(tx, "") > 0 {
			return damaged("it has records but no format version")
		}
	}
	Counters.Put(tx, formatCounter, Format)
	return nil
}

func errNewerFormat(format int64) error {
	return fmt.Errorf("the stored data has format %d, but this Larder reads formats up to %d: run a newer Larder", format, Format)
}

func (db *DB) noticeFormat() {
	if format := db.Counter(formatCounter); format > Format && !db.superseded.Swap(true) {
		db.log.Error("nothing is served or fetched any more", "error", errNewerFormat(format))
	}
}

// restoredLineage is no engine's, so data that has it counts as restored wherever it is next started.
const restoredLineage = "backup"

// MarkRestored has the next Start treat the data as restored from a backup.
func (db *DB) MarkRestored(ctx context.Context) error {
	return db.Write(ctx, Everything(), func(tx *Tx) { lineages.Put(tx, "lineage", restoredLineage) })
}

func (db *DB) noticeRestore(ctx context.Context) error {
	lineage, err := db.engine.lineage(ctx)
	if err != nil {
		return err
	}
	if stored, err := lineages.Find(ctx, db, "lineage"); err == nil && stored == lineage {
		return nil
	}
	return db.Write(ctx, Everything(), func(tx *Tx) {
		if stored, _ := lineages.Get(tx, "lineage"); stored != lineage && lineages.Has(tx, "lineage") {
			db.log.Warn("the data was restored from a backup: each site's robots.txt is read again before its copies are served")
			db.schema.AfterRestore(tx)
		}
		lineages.Put(tx, "lineage", lineage)
	})
}
