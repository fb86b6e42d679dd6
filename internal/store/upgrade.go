package store

import (
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	"larder/internal/store/removals"
)

func schema(annotate func(*recipe.Recipe), log *slog.Logger) kv.Schema {
	return kv.Schema{
		Upgrades: [][]kv.Step{
			slices.Concat(cache.UpgradeTo2(), imports.UpgradeTo2(), removals.UpgradeTo2()),
			slices.Concat(cache.UpgradeTo3(annotate, log), []kv.Step{outcomes.Each("", moveOutOfOutcomes)}, removals.UpgradeTo3()),
		},
		AfterRestore: cache.AfterRestore,
	}
}

var outcomes = kv.Table[cache.Outcome]("memories")

// moveOutOfOutcomes finds what format 2 kept among the remembered refusals. The keys are digests, so only its shape tells each kind.
func moveOutOfOutcomes(tx *kv.Tx, r kv.Row[cache.Outcome]) {
	const longestSession = 8 * time.Hour
	old := r.Value
	switch {
	case old.Reason != "" || old.MovedTo != "" || old.Dish:
		return
	case strings.HasPrefix(old.Detail, "{") && json.Valid([]byte(old.Detail)):
		putTimed(tx, "rechecks", r, json.RawMessage(old.Detail))
	case old.Detail != "":
		putTimed(tx, "sent_forms", r, old.Detail)
	case old.Until.Sub(tx.Now()) <= longestSession:
		putTimed(tx, "signed_out", r, true)
	}
	// The rest trusted a whole site for one page that a search had found. A copy now carries its own trust.
	outcomes.Delete(tx, r.Key)
}

func putTimed[V any](tx *kv.Tx, table string, old kv.Row[cache.Outcome], value V) {
	kv.Table[kv.Timed[V]](table).Put(tx, old.Key, kv.Timed[V]{Value: value, Until: old.Value.Until})
}
