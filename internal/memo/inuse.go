package memo

import "sync"

// InUse keeps a value for each name, for as long as anybody uses it. The zero value is ready.
type InUse[V any] struct {
	mu     sync.Mutex
	byName map[string]*used[V]
}

type used[V any] struct {
	value V
	users int
}

// Join returns a name's value, which is fresh if nobody else uses it, and how many use it now.
func (u *InUse[V]) Join(name string, fresh func() V) (value V, users int, leave func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.byName == nil {
		u.byName = map[string]*used[V]{}
	}
	if u.byName[name] == nil {
		u.byName[name] = &used[V]{value: fresh()}
	}
	entry := u.byName[name]
	entry.users++
	return entry.value, entry.users, func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		entry.users--
		if entry.users == 0 {
			delete(u.byName, name)
		}
	}
}
