package rank

import (
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"
)

// The copies that are held tell which queries pay: a sample of those with the same
// words in their title shows how much this cook would have to buy for what a query finds.
const (
	sampleSize = 12
	// estimateWeight is how many copies the estimate made without any counts for.
	estimateWeight = 4
	// mostSampled is how many of the most promising dishes are looked up.
	mostSampled = 40
	// A dish of which widely copies are held is published widely enough to have simpler versions.
	widely = 2
)

// prospects returns the cook's prospects in the light of the copies, with their styles.
func (m *Menu) prospects() []Prospect {
	c, x := m.cook, m.indexes[0]
	all, sampled := c.Prospects(), 0
	byWord := map[string][]*Profile{}
	for i := range all {
		p := &all[i]
		var sample []*Profile
		switch {
		case p.Dish == nil:
			// The last food is the one that sets this query apart from others for its lead.
			name := titleKey(c.reader.Name(p.Foods[len(p.Foods)-1]))
			word := name[strings.LastIndexByte(name, ' ')+1:]
			if _, known := byWord[word]; !known {
				byWord[word] = x.sample(func() *roaring.Bitmap { return x.byWord[word] })
			}
			sample = byWord[word]
		case sampled < mostSampled:
			sample = x.sample(func() *roaring.Bitmap { return &x.byDish[p.Dish.Index] })
			sampled++
			p.expected.cost -= m.taste.gainOfDish(p.Dish)
		}
		c.learn(p, sample)
		p.expected.cost += m.taste.chance(p.Name) / 4
		if p.Dish != nil && len(sample) >= widely || len(p.Foods) == 1 {
			all = append(all, c.styled(*p)...)
		}
	}
	return sortProspects(all)
}

// styled returns the searches for simpler versions. A food alone finds anything, so there they come first.
func (c *Cook) styled(p Prospect) (all []Prospect) {
	if p.Dish == nil {
		p.expected.cost -= 2 * styleCost
	}
	for _, style := range styles {
		p.expected.cost += styleCost
		next := c.inStyle(p, style)
		if !slices.ContainsFunc(all, func(other Prospect) bool { return other.Name == next.Name }) {
			all = append(all, next)
		}
	}
	return all
}

// sample returns some of the copies in a set of slots, which is found under the lock and may be nil.
func (x *Index) sample(slots func() *roaring.Bitmap) (sample []*Profile) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if set := slots(); set != nil {
		set.Iterate(func(slot uint32) bool {
			sample = append(sample, x.at(slot))
			return len(sample) < sampleSize
		})
	}
	return sample
}

// learn moves a prospect's expected shopping towards what a sample of recipes would cost this cook, their main foods aside.
func (c *Cook) learn(p *Prospect, sample []*Profile) {
	if c.Empty() {
		return
	}
	total := estimateWeight * p.shopping
	for _, held := range sample {
		fit := c.count(held)
		// The best of three pages is taken, so a query does better than its average copy.
		total += (fit.ToBuy-fit.mainsToBuy)*buyCost/2 + sideCost*oneIf(c.wantsDinner && held.Meal == noDinner)
	}
	p.shopping = total / (estimateWeight + len(sample))
}

// HasPlainVariant reports whether Variant is one word that many cooks' filters give, such as "vegan".
func (c *Cook) HasPlainVariant() bool {
	return len(c.exclude)+len(c.require) == 0 && !strings.Contains(c.Variant(), " ")
}
