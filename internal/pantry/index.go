package pantry

import (
	"slices"
	"strings"
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"larder/internal/food"
)

// Index holds the profiles of stored copies, and finds them by title and by
// food. It is safe for concurrent use.
type Index struct {
	mu    sync.RWMutex
	slots map[string]uint32
	// profiles is by slot; the bitmaps hold slots.
	profiles []*Profile
	free     []uint32

	byFood, byDish []roaring.Bitmap
	byTitleWord    map[string]*roaring.Bitmap
	// These go by the heads of recognised and of unrecognised lines.
	byKnownHead, byStrangeHead [256]roaring.Bitmap
}

// NewIndex returns an empty index.
func NewIndex() *Index {
	return &Index{
		slots:       map[string]uint32{},
		byFood:      make([]roaring.Bitmap, len(food.All())),
		byDish:      make([]roaring.Bitmap, len(food.Dishes())),
		byTitleWord: map[string]*roaring.Bitmap{},
	}
}

// Put adds or replaces a copy, given what Describe returned for it.
func (x *Index) Put(id, described string) {
	p := parseProfile(id, described)
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(id)
	slot := uint32(len(x.profiles))
	if last := len(x.free) - 1; last >= 0 {
		slot, x.free = x.free[last], x.free[:last]
		x.profiles[slot] = p
	} else {
		x.profiles = append(x.profiles, p)
	}
	x.slots[id] = slot
	x.eachPosting(p, func(b *roaring.Bitmap) { b.Add(slot) })
	for word := range strings.FieldsSeq(p.titleWords) {
		b := x.byTitleWord[word]
		if b == nil {
			// The clone lets a removed copy's description be freed.
			b = roaring.New()
			x.byTitleWord[strings.Clone(word)] = b
		}
		b.Add(slot)
	}
}

// Remove drops a copy, if it is there.
func (x *Index) Remove(id string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(id)
}

func (x *Index) remove(id string) {
	slot, ok := x.slots[id]
	if !ok {
		return
	}
	p := x.profiles[slot]
	x.eachPosting(p, func(b *roaring.Bitmap) { b.Remove(slot) })
	for word := range strings.FieldsSeq(p.titleWords) {
		if b := x.byTitleWord[word]; b != nil {
			if b.Remove(slot); b.IsEmpty() {
				delete(x.byTitleWord, word)
			}
		}
	}
	delete(x.slots, id)
	x.profiles[slot], x.free = nil, append(x.free, slot)
}

// eachPosting visits the bitmaps that list a profile, but for those of its title's words.
func (x *Index) eachPosting(p *Profile, visit func(*roaring.Bitmap)) {
	for _, d := range p.dishes {
		visit(&x.byDish[d])
	}
	for _, w := range p.wants {
		byHead := &x.byStrangeHead
		if w.known() {
			visit(&x.byFood[w.food])
			byHead = &x.byKnownHead
		}
		if visit(&byHead[w.head]); w.flags&manyHeads != 0 {
			words, _ := p.line(w)
			for name := range strings.SplitSeq(words, " or ") {
				visit(&byHead[lastHead(name)])
			}
		}
	}
}

// Profile returns a copy's profile, or nil.
func (x *Index) Profile(id string) *Profile {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if slot, ok := x.slots[id]; ok {
		return x.profiles[slot]
	}
	return nil
}

// Len returns the number of copies.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.slots)
}

// Titled returns the sorted ids of the copies whose title is the dish.
func (x *Index) Titled(d *food.Dish) []string {
	var ids []string
	x.mu.RLock()
	x.byDish[d.Index].Iterate(func(slot uint32) bool {
		ids = append(ids, x.profiles[slot].id)
		return true
	})
	x.mu.RUnlock()
	slices.Sort(ids)
	return ids
}

// candidates returns the copies that match the name and may use the cook's
// pantry. Ranking them needs no lock, since profiles never change.
func (x *Index) candidates(name *nameQuery, c *Cook) []*Profile {
	x.mu.RLock()
	defer x.mu.RUnlock()
	var found *roaring.Bitmap
	switch {
	case name == nil:
		found = x.using(c)
	case c.Empty():
		found = x.named(name)
	default:
		found = roaring.And(x.named(name), x.using(c))
	}
	profiles := make([]*Profile, 0, found.GetCardinality())
	found.Iterate(func(slot uint32) bool {
		profiles = append(profiles, x.profiles[slot])
		return true
	})
	return profiles
}

// using returns every copy that uses the pantry, and by a clash of heads a few more.
func (x *Index) using(c *Cook) *roaring.Bitmap {
	var all []*roaring.Bitmap
	for _, f := range c.supplied {
		if c.sources[f.Index].inPantry() {
			all = append(all, &x.byFood[f.Index])
		}
	}
	for h := range x.byKnownHead {
		if c.strangeHeads.has(head(h)) {
			all = append(all, &x.byKnownHead[h])
		}
		if c.heads.has(head(h)) {
			all = append(all, &x.byStrangeHead[h])
		}
	}
	return roaring.FastOr(all...)
}

func (x *Index) named(q *nameQuery) *roaring.Bitmap {
	each := make([]*roaring.Bitmap, len(q.words))
	for i, t := range q.words {
		each[i] = x.withTerm(t)
	}
	return roaring.Or(roaring.FastAnd(each...), x.withTerm(q.whole))
}

func (x *Index) withTerm(t term) *roaring.Bitmap {
	found := roaring.New()
	if t.dish != nil {
		found.Or(&x.byDish[t.dish.Index])
	}
	for _, spelling := range t.spellings {
		each := make([]*roaring.Bitmap, len(spelling))
		for i, word := range spelling {
			each[i] = x.withWord(word)
		}
		found.Or(roaring.FastAnd(each...))
	}
	return found
}

func (x *Index) withWord(word string) *roaring.Bitmap {
	if !food.Unspaced(word) {
		if b := x.byTitleWord[word]; b != nil {
			return b
		}
		return roaring.New()
	}
	var all []*roaring.Bitmap
	for run, b := range x.byTitleWord {
		if strings.Contains(run, word) {
			all = append(all, b)
		}
	}
	return roaring.FastOr(all...)
}
