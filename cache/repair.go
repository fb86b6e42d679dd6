package cache

import (
	"cmp"
	"slices"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// BlocklistTables names the tables whose records a repair must look for hardest.
func BlocklistTables() []string { return []string{string(optOuts), string(removedURLs)} }

// BlocklistIsWhole reports whether the opt-outs and removed URLs are the ones that were stored.
func BlocklistIsWhole(tx *kv.Tx) bool {
	stored, _ := kv.Counters.Get(tx, blocklistChecksum)
	return stored == checksumOf(readableKeys(tx, optOuts), readableKeys(tx, removedURLs))
}

func readableKeys[V any](tx *kv.Tx, t kv.Table[V]) (keys []string) {
	for _, r := range t.Under(tx, "") {
		keys = append(keys, r.Key)
	}
	return keys
}

// TrustBlocklist takes the opt-outs and removed URLs that are there for all that there are.
func TrustBlocklist(tx *kv.Tx) {
	kv.Counters.Put(tx, blocklistChecksum, checksumOf(optOuts.Keys(tx, ""), removedURLs.Keys(tx, "")))
}

// DoubtBlocklist stops all fetching until TrustBlocklist.
func DoubtBlocklist(tx *kv.Tx) { toggleInChecksum(tx, optOuts, "") }

// RestoreBlocklist runs restore, which bars again what may have been lost, and leaves
// the checksum as it was: that can then show whether all has been put back.
func RestoreBlocklist(tx *kv.Tx, restore func()) {
	stored, _ := kv.Counters.Get(tx, blocklistChecksum)
	restore()
	kv.Counters.Put(tx, blocklistChecksum, stored)
}

// HasOptOut reports whether exactly this domain has opted out.
func HasOptOut(tx *kv.Tx, domain string) bool { return optOuts.Has(tx, domain) }

// OptOutsIn returns all opt-outs.
func OptOutsIn(tx *kv.Tx) []OptOut { return kv.Values(optOuts.Under(tx, "")) }

// Repair withdraws the copies of which a part is lost, and makes their indexes agree with the rest.
// dropped is told of each.
func Repair(dropped func(what string)) []kv.Step {
	return []kv.Step{
		kv.Once(func(tx *kv.Tx) {
			withEntry, withContent := entries.Keys(tx, ""), contents.Keys(tx, "")
			eachCopy(tx, slices.Concat(without(withEntry, withContent), without(withContent, withEntry)), func(id string) {
				stored, content, _ := lockCopy(tx, id)
				dropped("the copy of " + cmp.Or(stored.URL, content.Recipe.Source.URL))
				withdraw(tx, id, recipe.Expired)
			})
		}),
		copyURLs.Each("", func(tx *kv.Tx, r kv.Row[copyRef]) {
			if !entries.Has(tx, r.Value.ID) {
				dropped("the copy of " + sitekey.URL(r.Key))
				copyURLs.Delete(tx, r.Key)
			}
		}),
		entries.Each("", reindex),
		kv.Once(dropStrayThumbnails),
	}
}

// without returns the keys that are not among others, which are sorted.
func without(keys, others []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		_, found := slices.BinarySearch(others, key)
		return found
	})
}

func reindex(tx *kv.Tx, r kv.Row[storedEntry]) {
	entry := &r.Value.Entry
	ref := copyRef{entry.ID, entry.Agent}
	if !copyURLs.Has(tx, sitekey.Of(entry.URL)) {
		copyURLs.Put(tx, sitekey.Of(entry.URL), ref)
	}
	switch {
	case entry.Thumbnail == "":
	case thumbnails.Has(tx, entry.Thumbnail):
		imageURLs.Put(tx, imageURLKey(entry), ref)
	default:
		withdrawThumbnail(tx, entry.ID)
	}
}

// dropStrayThumbnails deletes the pictures whose entry was lost, which no withdrawal would find.
func dropStrayThumbnails(tx *kv.Tx) {
	var used []string
	for _, r := range imageURLs.Under(tx, "") {
		if stored, ok := entries.Get(tx, r.Value.ID); ok {
			used = append(used, stored.Thumbnail)
		} else {
			imageURLs.Delete(tx, r.Key)
		}
	}
	slices.Sort(used)
	for _, token := range without(thumbnails.Keys(tx, ""), used) {
		thumbnails.Delete(tx, token)
		tx.EraseSoon()
	}
}
