package rank

import (
	"strings"
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
)

// Index holds the profiles of stored copies, ranks them for a cook, and finds
// them by title. It is safe for concurrent use.
type Index struct {
	mu    sync.RWMutex
	slots map[string]uint32
	// A slot is a place in one of the blocks. The bitmaps hold slots.
	blocks []*block
	free   []uint32

	// endings holds, by food.Food.Index, the heads of the lines in which the food has been seen.
	endings []headSet
	byDish  []roaring.Bitmap
	// byWord goes by the words of titles, and by the labels of courses, cuisines and diets.
	byWord map[string]*roaring.Bitmap
}

// blockSize is how many copies are ranked under one hold of the lock, so that a long scan delays no withdrawal.
const blockSize = 1024

type block struct {
	// The parts of the sketches lie apart, since a scan reads every front and few backs.
	fronts []sketchPart
	backs  []sketchBack
	hearts []heartKey
	// costs holds what each copy costs with any pantry.
	costs   []uint8
	appeals []uint16
	// profiles has nil for a free slot.
	profiles []*Profile
}

// newBlock leaves an index's first block to grow, since most people save few recipes.
func newBlock(whole bool) *block {
	room := blockSize * oneIf(whole)
	return &block{make([]sketchPart, 0, room), make([]sketchBack, 0, room), make([]heartKey, 0, room), make([]uint8, 0, room), make([]uint16, 0, room), make([]*Profile, 0, room)}
}

// NewIndex returns an empty index.
func NewIndex() *Index {
	return &Index{
		slots:   map[string]uint32{},
		endings: make([]headSet, len(food.All())),
		byDish:  make([]roaring.Bitmap, len(dish.All())),
		byWord:  map[string]*roaring.Bitmap{},
	}
}

// Put adds or replaces a copy, given what Describe returned for it.
func (x *Index) Put(id, described string) { x.put(parseProfile(id, described)) }

func (x *Index) put(p *Profile) {
	id, sketch, words := p.id, sketchOf(p), wordsOf(p)
	x.mu.Lock()
	defer x.mu.Unlock()
	// A replaced copy gets its own slot back, so a scan under way meets it once.
	x.remove(id)
	slot := x.takeSlot()
	x.slots[id] = slot
	b := x.blocks[slot/blockSize]
	b.fronts[slot%blockSize], b.backs[slot%blockSize], b.profiles[slot%blockSize] = sketch.front, sketch.back, p
	b.hearts[slot%blockSize], b.costs[slot%blockSize], b.appeals[slot%blockSize] = heartKeyOf(p), uint8(ownCost(p)), uint16(appeal(p))
	x.noteEndings(p)
	for _, d := range p.Dishes {
		x.byDish[d].Add(slot)
	}
	for _, word := range words {
		if x.byWord[word] == nil {
			// The clone lets a removed copy's title be freed.
			x.byWord[strings.Clone(word)] = roaring.New()
		}
		x.byWord[word].Add(slot)
	}
}

func (x *Index) takeSlot() uint32 {
	if last := len(x.free) - 1; last >= 0 {
		slot := x.free[last]
		x.free = x.free[:last]
		return slot
	}
	slot := len(x.slots)
	if slot%blockSize == 0 {
		x.blocks = append(x.blocks, newBlock(slot > 0))
	}
	b := x.blocks[slot/blockSize]
	b.fronts, b.backs, b.profiles = append(b.fronts, sketchPart{}), append(b.backs, sketchBack{}), append(b.profiles, nil)
	b.hearts, b.costs, b.appeals = append(b.hearts, 0), append(b.costs, 0), append(b.appeals, 0)
	return uint32(slot)
}

func (x *Index) noteEndings(p *Profile) {
	for i, w := range p.Wants {
		if !w.known() || w.is(mentioned) {
			continue
		}
		x.endings[w.index()].add(w.head())
		if w.is(manyHeads) {
			words, _ := p.line(i)
			for name := range strings.SplitSeq(words, orInWords) {
				x.endings[w.index()].add(headOf(lastWord(name)))
			}
		}
	}
}

// Remove drops those of the copies that are there.
func (x *Index) Remove(ids ...string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, id := range ids {
		x.remove(id)
	}
}

func (x *Index) remove(id string) {
	slot, ok := x.slots[id]
	if !ok {
		return
	}
	p := x.at(slot)
	for _, d := range p.Dishes {
		x.byDish[d].Remove(slot)
	}
	for _, word := range wordsOf(p) {
		if b := x.byWord[word]; b != nil {
			b.Remove(slot)
			if b.IsEmpty() {
				delete(x.byWord, word)
			}
		}
	}
	delete(x.slots, id)
	x.blocks[slot/blockSize].profiles[slot%blockSize], x.free = nil, append(x.free, slot)
}

func (x *Index) at(slot uint32) *Profile { return x.blocks[slot/blockSize].profiles[slot%blockSize] }

// Profile returns a copy's profile, or nil.
func (x *Index) Profile(id string) *Profile {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if slot, ok := x.slots[id]; ok {
		return x.at(slot)
	}
	return nil
}

// Len returns the number of copies.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.slots)
}

// Titled returns the ids of up to so many copies whose title is the dish.
func (x *Index) Titled(d *dish.Dish, most int) []string {
	var ids []string
	x.mu.RLock()
	x.byDish[d.Index].Iterate(func(slot uint32) bool {
		ids = append(ids, x.at(slot).id)
		return len(ids) < most
	})
	x.mu.RUnlock()
	return ids
}
