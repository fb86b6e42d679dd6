package imports

import (
	"maps"
	"slices"
	"strings"

	"larder/internal/kv"
	"larder/internal/store/sitekey"
	"larder/internal/weburl"
)

// hostPrefix starts the keys of all imports from a URL's host.
func hostPrefix(url string) string { return sitekey.DomainPrefix(sitekey.Host(url)) + " " }

// pagePrefix starts the keys of all imports of one path on a host, in any spelling and with any query.
func pagePrefix(hostPrefix, loosePath string) string { return hostPrefix + kv.Digest(loosePath) + " " }

func pageKey(url, importKey string) string {
	return pagePrefix(hostPrefix(url), sitekey.LoosePath(url)) + importKey
}

func importOfPage(pageKey string) string { return pageKey[strings.LastIndexByte(pageKey, ' ')+1:] }

// savedUnder returns the URL under which a user has this page already, else address.
// A stored import's URL may still hold a share button's parameters, and its id depends on them.
func savedUnder(tx *kv.Tx, o owner, address string) string {
	for _, r := range pages.Under(tx, pageKey(address, string(o))) {
		if u, err := weburl.Parse(r.Value); err == nil && weburl.Unshared(u).String() == address {
			return r.Value
		}
	}
	return address
}

// covered returns the keys in pages of the imports of these URLs or, with none, of a domain and its subdomains.
func covered(tx *kv.Tx, domain string, urls []string) []string {
	if len(urls) == 0 {
		return pages.Keys(tx, sitekey.DomainPrefix(domain))
	}
	listed := sitekey.ListOf(urls...)
	keys := pages.Keys(tx, pagePrefixes(tx, listed)...)
	pages.Preload(tx, keys)
	return slices.DeleteFunc(keys, func(key string) bool {
		// With its URL damaged, an import of a listed path counts as listed.
		url, intact := pages.Get(tx, key)
		return intact && !listed.Covers(url)
	})
}

// pagePrefixes returns where imports of the listed pages may be. Most hosts of their twins have none, and are passed over.
func pagePrefixes(tx *kv.Tx, listed sitekey.Listed) (prefixes []string) {
	pathsAt := map[string][]string{}
	for main, paths := range listed.Places() {
		for _, view := range sitekey.Views(main) {
			host := hostPrefix("https://" + view)
			pathsAt[host] = append(slices.Clip(paths), pathsAt[host]...)
		}
	}
	for _, key := range pages.FirstKeys(tx, slices.Collect(maps.Keys(pathsAt))...) {
		host := key[:strings.IndexByte(key, ' ')+1]
		for _, path := range pathsAt[host] {
			prefixes = append(prefixes, pagePrefix(host, path))
		}
	}
	slices.Sort(prefixes)
	return slices.Compact(prefixes)
}

// CountCovered returns how many imports CutCovered would cut.
func CountCovered(tx *kv.Tx, domain string, urls []string) int {
	if len(urls) == 0 {
		return pages.Count(tx, sitekey.DomainPrefix(domain))
	}
	return len(covered(tx, domain, urls))
}

// CutCovered cuts the imports of these URLs or, with none, of a domain and its subdomains
// down to title and link. It returns how many there were. tx holds kv.Everything.
func CutCovered(tx *kv.Tx, domain string, urls []string) int {
	const batchSize = 50
	found := covered(tx, domain, urls)
	for batch := range slices.Chunk(found, batchSize) {
		var keys []string
		for _, key := range batch {
			pages.Delete(tx, key)
			keys = append(keys, importOfPage(key))
		}
		imports.Preload(tx, keys)
		for _, key := range keys {
			cut(tx, key)
		}
	}
	return len(found)
}

func cut(tx *kv.Tx, key string) {
	record, intact := imports.Get(tx, key)
	if !intact {
		deleteImport(tx, key)
		return
	}
	record = record.CutDown()
	imports.Put(tx, key, record)
	o, _ := splitKey(key)
	index(tx, o, record)
	noteChange(tx, o)
}

// Format 1 found a site's imports by their exact URLs.
var formerPages = kv.NewTable[string]("import_urls", kv.Plain)

// UpgradeTo2 indexes the imports of format 1.
func UpgradeTo2() []kv.Step {
	return []kv.Step{
		imports.Each("", reindex),
		formerPages.Each("", func(tx *kv.Tx, r kv.Row[string]) {
			// This finds the imports that are too damaged to say where they are from, so that an opt-out erases them.
			url := sitekey.URL(r.Key)
			pages.Put(tx, pageKey(url, r.Value), url)
			formerPages.Delete(tx, r.Key)
		}),
	}
}

// Repair makes the indexes agree with the imports that are left. dropped is told of each that is not.
func Repair(dropped func(what string)) []kv.Step {
	return []kv.Step{
		lists.Each("", func(tx *kv.Tx, r kv.Row[listed]) {
			if !imports.Has(tx, importKey(r.Key)) {
				dropped(strings.TrimSpace("the import " + importKey(r.Key) + " " + r.Value.URL))
				lists.Delete(tx, r.Key)
			}
		}),
		pages.Each("", func(tx *kv.Tx, r kv.Row[string]) {
			if !imports.Has(tx, importOfPage(r.Key)) {
				pages.Delete(tx, r.Key)
			}
		}),
		imports.Each("", reindex),
	}
}

func reindex(tx *kv.Tx, r kv.Row[Import]) {
	o, _ := splitKey(r.Key)
	index(tx, o, r.Value)
}
