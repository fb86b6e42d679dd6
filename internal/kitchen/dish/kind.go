package dish

import (
	"cmp"
	"sync"
)

// titleSays is what a title tells of a recipe's courses and cuisines.
type titleSays struct {
	// kind is nil when the title names none.
	kind     *dishKind
	adds     Courses
	cuisines Cuisines
	// region holds the cuisines that a wide word such as "Asian" leaves open.
	region Cuisines
}

func (v *vocabulary) says(t title) (says titleSays) {
	// Each clause may name the dish anew: "Pasta e Fagioli (Bean Soup)".
	for from, to := 0, 0; from < len(t); from = to {
		to = t.clauseEnd(from+1, fullPause)
		kind := v.headOf(t[from:to])
		if says.kind == nil || says.kind.ofFood && kind != nil && !kind.ofFood {
			says.kind = kind
		}
	}
	for kind := range v.overriding.in(t) {
		says.kind = kind
	}
	for courses := range v.adding.in(t) {
		says.adds = courses
	}
	for cuisines := range v.origins.in(t) {
		if sizeOf(cuisines) > 1 {
			says.region = cuisines
		} else {
			says.cuisines |= cuisines
		}
	}
	return says
}

// headOf returns the kind that a clause names. That is its last ("chocolate
// cake smoothie"), but what follows "with" is only served beside it.
func (v *vocabulary) headOf(clause title) (head *dishKind) {
	for i := 0; i < len(clause); {
		joiner := clause[i].joiner
		if joiner == with && i > 0 || joiner == side && head != nil {
			break
		}
		kind, length := v.heads.at(clause[i:])
		// "Beef tips and gravy" is no gravy.
		if kind != nil && (head == nil || joiner != and) {
			head = kind
		}
		i += max(length, 1)
	}
	return head
}

// filing is what the catalogue's name of a dish says. A dish is filed by it under all its
// names: "Arme Ritter" as French toast, and "Gebratener Reis" as fried rice.
type filing struct {
	kind     *dishKind
	cuisines Cuisines
}

// theFilings goes by Dish.Index.
var theFilings = sync.OnceValue(func() (all []filing) {
	for _, d := range All() {
		t := English().read(d.Name)
		says := English().says(t)
		f := filing{says.kind, cmp.Or(says.cuisines, d.Cuisine)}
		// Apple pancakes are from where pancakes are.
		for _, wider := range English().titled(t) {
			f.cuisines = cmp.Or(f.cuisines, wider.Cuisine)
		}
		all = append(all, f)
	}
	return all
})
