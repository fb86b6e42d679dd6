package cache

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unique"

	"github.com/tidwall/btree"

	"larder/internal/kv"
	"larder/internal/store/sitekey"
	"larder/internal/weburl"
)

// mirror holds the entries and the robots.txt records in memory, so that deciding what may be served costs no
// database read. It takes its lock for each change, so that a large withdrawal never stalls readers.
type mirror struct {
	mu     sync.RWMutex
	byID   map[string]*heldCopy
	byDish map[string][]*Entry
	// moved finds the few copies whose id is not the digest of their URL.
	moved map[string]*heldCopy

	origins map[string]*origin
	// bySite orders the origins so that a domain's are together.
	bySite *btree.BTreeG[*origin]
	sizes  siteSizes
}

// heldCopy is replaced, never modified, when its entry changes.
type heldCopy struct {
	Entry
	// path is the LoosePath of its URL.
	path   string
	origin *origin
	ruled  atomic.Pointer[ruled]
}

// ruled is a copy's ruling under one robots.txt record.
type ruled struct {
	Ruling
	under *Robots
}

// origin is a scheme, host and port that has copies or a robots.txt record.
type origin struct {
	name, siteKey string
	// site is the registrable domain.
	site string
	// robots has no body. It is nil if the file was never tried.
	robots *Robots
	// allowed is shared by all the copies that robots allows whole.
	allowed *ruled
	// copies is ordered by loose path, so that a listed URL is found in any spelling.
	copies  *btree.BTreeG[*heldCopy]
	byAgent map[string]int
}

func newTree[V any](compare func(a, b V) int) *btree.BTreeG[V] {
	return btree.NewBTreeGOptions(func(a, b V) bool { return compare(a, b) < 0 }, btree.Options{NoLocks: true})
}

func byLoosePath(a, b *heldCopy) int {
	if order := strings.Compare(a.path, b.path); order != 0 {
		return order
	}
	return strings.Compare(a.ID, b.ID)
}

func newMirror() *mirror {
	return &mirror{
		byID: map[string]*heldCopy{}, byDish: map[string][]*Entry{}, moved: map[string]*heldCopy{}, origins: map[string]*origin{},
		bySite: newTree(func(a, b *origin) int { return strings.Compare(a.siteKey, b.siteKey) }), sizes: newSiteSizes(),
	}
}

func (m *mirror) ids() []string { return slices.Collect(maps.Keys(m.byID)) }

func (m *mirror) robotsOrigins() (names []string) {
	for name, o := range m.origins {
		if o.robots != nil {
			names = append(names, name)
		}
	}
	return names
}

func (m *mirror) ensureOrigin(name string) *origin {
	o := m.origins[name]
	if o == nil {
		// Cloned, or the name would keep the URL of a copy that has gone.
		o = &origin{name: strings.Clone(name), siteKey: sitekey.Of(name + "/"), copies: newTree(byLoosePath), byAgent: map[string]int{}}
		o.site = weburl.Registrable(sitekey.Host(o.name))
		m.origins[o.name] = o
		m.bySite.Set(o)
	}
	return o
}

func (m *mirror) dropIfEmpty(o *origin) {
	if o.robots == nil && o.copies.Len() == 0 {
		delete(m.origins, o.name)
		m.bySite.Delete(o)
	}
}

// eachOrigin visits the origins of a domain and its subdomains, in the order of their hosts. It holds the lock meanwhile.
func (m *mirror) eachOrigin(domain string, visit func(*origin)) {
	prefix := sitekey.DomainPrefix(domain)
	m.mu.RLock()
	defer m.mu.RUnlock()
	m.bySite.Ascend(&origin{siteKey: prefix}, func(o *origin) bool {
		within := strings.HasPrefix(o.siteKey, prefix)
		if within {
			visit(o)
		}
		return within
	})
}

func (m *mirror) setRobots(name string, robots *Robots) {
	m.mu.Lock()
	defer m.mu.Unlock()
	o := m.ensureOrigin(name)
	o.robots, o.allowed = robots, &ruled{under: robots}
	m.dropIfEmpty(o)
}

// setEntry stores a copy of entry, or with nil removes the copy. It returns the entry that was there.
func (m *mirror) setEntry(id string, entry *Entry) (replaced *Entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	old := m.byID[id]
	if old != nil {
		m.remove(old)
		defer m.dropIfEmpty(old.origin)
		replaced = &old.Entry
	}
	if entry != nil {
		h := &heldCopy{Entry: *entry, path: sitekey.LoosePath(entry.URL), origin: m.ensureOrigin(entry.Origin())}
		h.Agent = unique.Make(h.Agent).Value() // one string for all copies
		m.add(h)
	}
	return replaced
}

func (m *mirror) add(h *heldCopy) {
	m.byID[h.ID] = h
	if h.ID != kv.Digest(h.URL) {
		m.moved[h.URL] = h
	}
	h.origin.copies.Set(h)
	h.origin.byAgent[h.Agent]++
	m.sizes.add(h.origin.site, +1)
	for _, dish := range h.Dishes {
		m.byDish[dish] = append(m.byDish[dish], &h.Entry)
	}
}

func (m *mirror) remove(h *heldCopy) {
	delete(m.byID, h.ID)
	if m.moved[h.URL] == h {
		delete(m.moved, h.URL)
	}
	h.origin.copies.Delete(h)
	m.sizes.add(h.origin.site, -1)
	h.origin.byAgent[h.Agent]--
	if h.origin.byAgent[h.Agent] == 0 {
		delete(h.origin.byAgent, h.Agent)
	}
	for _, dish := range h.Dishes {
		// Readers may still hold the slice.
		m.byDish[dish] = slices.DeleteFunc(slices.Clone(m.byDish[dish]), func(e *Entry) bool { return e == &h.Entry })
		if len(m.byDish[dish]) == 0 {
			delete(m.byDish, dish)
		}
	}
}
