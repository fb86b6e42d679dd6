package suggest

import (
	"slices"
	"strings"

	"larder/internal/recipe"
)

// mostExplained bounds the copies of a dish that are asked why they fail.
const mostExplained = 20

// empty is the outcome of a target that got no recipe. It names the filters that are to blame, for
// this cook: a hunt may have been shared with one who has others.
func (r *run) empty(t *target, cause *recipe.Refusal, candidates ...Candidate) outcome {
	u := Unfilled{Dish: t.label, Why: why(cause), Candidates: append([]Candidate{}, candidates...)}
	var failing []string
	for i, candidate := range u.Candidates {
		if candidate.Reason == recipe.Filtered {
			u.Candidates[i].blame(r.objections(candidate.copyID))
			failing = append(failing, candidate.copyID)
		}
	}
	if cause.Reason == recipe.Filtered {
		if len(failing) == 0 {
			failing = r.copiesOf(t)
		}
		u.blame(r.objections(failing...))
	}
	return outcome{unfilled: u}
}

// copiesOf returns the ids of some of the copies that could have filled a target.
func (r *run) copiesOf(t *target) (ids []string) {
	entries := slices.Concat(r.config.Copies.EntriesFor(t.key), r.config.Copies.EntriesFor(r.variantKey(t)))
	if t.dish != nil {
		for _, id := range r.config.Index.Titled(t.dish, mostExplained) {
			if entry := r.config.Copies.Entry(id); entry != nil && r.trusts(entry) {
				entries = append(entries, entry)
			}
		}
	}
	for _, entry := range entries[:min(len(entries), mostExplained)] {
		if t.onTopic(entry) {
			ids = append(ids, entry.ID)
		}
	}
	return ids
}

// objections returns the request's fields that any of these copies fails.
func (r *run) objections(ids ...string) (fields []string) {
	for _, id := range ids {
		if profile := r.config.Index.Profile(id); profile != nil {
			fields = append(fields, r.cook.Objections(profile)...)
		}
		if r.skipped[id] {
			fields = append(fields, "skip_dishes")
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

func (w *Why) blame(filters []string) {
	if len(filters) > 0 {
		w.Filters, w.Detail = filters, "What was found does not pass "+strings.Join(filters, ", ")+"."
	}
}
