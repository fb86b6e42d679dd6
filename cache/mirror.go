package cache

import (
	"maps"
	"slices"
	"sync"
	"time"

	"larder/internal/memo"
	"larder/internal/recipe"
)

// decodedRecipes bounds the recipes kept ready to serve, at about 10 KB each.
const decodedRecipes = 4096

// mirror holds the mirrored tables in memory, so that deciding what may be
// served costs no database read. The values in it are never modified.
type mirror struct {
	store *Store

	mu       sync.RWMutex
	counters map[string]*int64
	optOuts  map[string]*OptOut
	removed  map[string]*time.Time
	robots   map[string]*Robots
	memories map[string]*Memory
	entries  map[string]*Entry
	byURL    map[string]*Entry
	byDish   map[string][]*Entry
	holdings map[Holding]int
	// outdated names the copies whose stored profile is of another vocabulary.
	outdated map[string]bool

	recipes      memo.Cache[*Entry, *recipe.Recipe]
	erasureMoved chan struct{}
}

func newMirror(s *Store) *mirror {
	return &mirror{
		store:    s,
		counters: map[string]*int64{}, optOuts: map[string]*OptOut{}, removed: map[string]*time.Time{},
		robots: map[string]*Robots{}, memories: map[string]*Memory{}, entries: map[string]*Entry{},
		byURL: map[string]*Entry{}, byDish: map[string][]*Entry{}, holdings: map[Holding]int{},
		outdated:     map[string]bool{},
		recipes:      memo.New[*Entry, *recipe.Recipe](decodedRecipes),
		erasureMoved: make(chan struct{}, 1),
	}
}

func (m *mirror) load(r rows) error {
	for _, name := range mirroredTables {
		vanished := m.keys(name)
		err := r.scan(name, "", endOfKeys, func(key string, value []byte) bool {
			delete(vanished, key)
			m.apply([]change{{name, key, value}})
			return true
		})
		if err != nil {
			return err
		}
		for key := range vanished {
			m.apply([]change{{name, key, nil}})
		}
	}
	return nil
}

func (m *mirror) keys(name string) map[string]bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	keys := map[string]bool{}
	for key := range map[string]func(func(string) bool){
		string(counters): maps.Keys(m.counters), string(optOuts): maps.Keys(m.optOuts),
		string(removedURLs): maps.Keys(m.removed), string(robotsFiles): maps.Keys(m.robots),
		string(memories): maps.Keys(m.memories), string(entries): maps.Keys(m.entries),
	}[name] {
		keys[key] = true
	}
	return keys
}

// apply takes the lock for each change, so that a large withdrawal never stalls readers.
func (m *mirror) apply(changes []change) {
	for _, c := range changes {
		var err error
		switch c.table {
		case string(entries):
			err = m.applyEntry(c)
		case string(optOuts):
			err = mirrorRow(m, m.optOuts, optOuts, c)
		case string(robotsFiles):
			err = mirrorRow(m, m.robots, robotsFiles, c)
		case string(memories):
			err = mirrorRow(m, m.memories, memories, c)
		case string(removedURLs):
			err = mirrorRow(m, m.removed, removedURLs, c)
		case string(counters):
			err = mirrorRow(m, m.counters, counters, c)
			if c.key == erasureDue {
				select {
				case m.erasureMoved <- struct{}{}:
				default:
				}
			}
		}
		if err != nil {
			m.store.log.Error("passing over a stored record", "error", err)
		}
	}
}

func mirrorRow[V any](m *mirror, into map[string]*V, t table[V], c change) error {
	var value V
	if c.value != nil {
		var err error
		if value, err = t.decode(c.key, c.value); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if c.value == nil {
		delete(into, c.key)
	} else {
		into[c.key] = &value
	}
	return nil
}

func lookUp[V any](m *mirror, in map[string]*V, key string) *V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return in[key]
}

func (m *mirror) counter(name string) int64 {
	if value := lookUp(m, m.counters, name); value != nil {
		return *value
	}
	return 0
}

func (m *mirror) applyEntry(c change) error {
	index := m.store.index
	if c.value == nil {
		m.replaceEntry(c.key, nil)
		index.Remove(c.key)
		return nil
	}
	stored, err := entries.decode(c.key, c.value)
	if err != nil {
		return err
	}
	entry := stored.Entry
	if stored.Vocabulary == index.Version() {
		index.Put(c.key, stored.Profile)
	} else {
		m.mu.Lock()
		m.outdated[c.key] = true
		m.mu.Unlock()
	}
	m.replaceEntry(c.key, &entry)
	return nil
}

func (m *mirror) replaceEntry(id string, entry *Entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if old := m.entries[id]; old != nil {
		m.recipes.Invalidate(old)
		delete(m.entries, id)
		if m.byURL[old.URL] == old {
			delete(m.byURL, old.URL)
		}
		if m.holdings[old.holding()]--; m.holdings[old.holding()] == 0 {
			delete(m.holdings, old.holding())
		}
		for _, dish := range old.Dishes {
			// Readers may still hold the slice.
			m.byDish[dish] = slices.DeleteFunc(slices.Clone(m.byDish[dish]), func(e *Entry) bool { return e == old })
			if len(m.byDish[dish]) == 0 {
				delete(m.byDish, dish)
			}
		}
	}
	if entry == nil {
		return
	}
	m.entries[id], m.byURL[entry.URL] = entry, entry
	m.holdings[entry.holding()]++
	for _, dish := range entry.Dishes {
		m.byDish[dish] = append(m.byDish[dish], entry)
	}
}
