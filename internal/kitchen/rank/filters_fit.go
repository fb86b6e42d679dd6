package rank

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// anyMissing is the limit where none was asked for.
const anyMissing = math.MaxInt

// limitLack reads the filters that depend on the pantry.
func (l *limits) limitLack(f Filters) {
	l.maxMissing, l.maxToBuy = anyMissing, anyMissing
	if f.MaxMissing != nil {
		l.maxMissing = max(*f.MaxMissing, 0)
		l.filterKey += fmt.Sprint(" missing ", l.maxMissing)
	}
	if f.MaxToBuy != nil {
		l.maxToBuy = max(*f.MaxToBuy, 0)
		l.filterKey += fmt.Sprint(" to buy ", l.maxToBuy)
	}
}

func (l *limits) limitsLack() bool { return l.maxMissing != anyMissing || l.maxToBuy != anyMissing }

func (l *limits) lacksTooMuch(fit Fit) bool {
	return fit.Missing > l.maxMissing || fit.ToBuy > l.maxToBuy
}

func (l *limits) skipRecipes(ids []string) {
	if len(ids) == 0 {
		return
	}
	skipped := make(map[string]bool, len(ids))
	for _, id := range ids {
		skipped[strings.TrimSpace(id)] = true
	}
	admits := func(p *Profile) bool { return !skipped[p.id] }
	l.add(fmt.Sprint("skip ", slices.Sorted(maps.Keys(skipped))), rule{field: "skip_recipes", admits: admits})
}

// Objections is FailedFilters with the limits on what the pantry may lack.
func (c *Cook) Objections(p *Profile) []string {
	fields := c.FailedFilters(p)
	if !c.limitsLack() {
		return fields
	}
	fit := c.count(p)
	if fit.Missing > c.maxMissing {
		fields = append(fields, "max_missing")
	}
	if fit.ToBuy > c.maxToBuy {
		fields = append(fields, "max_to_buy")
	}
	return fields
}
