package suggest

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"larder/cache"
	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
	"larder/internal/web/search"
)

// target is one thing that a recipe is wanted for.
type target struct {
	// label is the dish's name in the answer.
	label string
	// key is what copies are attached to. Only a catalogue dish's own query has its key,
	// so nothing that a person types decides what others are served for it.
	key     string
	query   search.Query
	dish    *dish.Dish
	onTopic func(*cache.Entry) bool
}

// shared reports whether Larder chose the query.
func (t *target) shared() bool { return !isTyped(t.key) }

// needsVariant reports whether the plain query is bound to find recipes that fail the cook's filters, or has done so mostly.
func (r *run) needsVariant(t *target) bool {
	if t.dish != nil && r.cook.Conflicts(t.dish) {
		return true
	}
	if !t.shared() {
		return false
	}
	found, failing := r.config.Copies.EntriesFor(t.key), 0
	for _, entry := range found {
		if p := r.config.Index.Profile(entry.ID); p != nil && len(r.cook.FailedFilters(p)) > 0 {
			failing++
		}
	}
	return 2*failing > len(found)
}

func (s *Suggester) catalogueTarget(d *dish.Dish) *target {
	query := search.Query{Text: d.Name, Names: append([]string{d.Name}, d.OtherNames...)}
	return &target{label: d.Name, key: d.ID, query: query, dish: d, onTopic: func(e *cache.Entry) bool {
		profile := s.config.Index.Profile(e.ID)
		return profile != nil && profile.Is(d)
	}}
}

// dishTarget searches for a dish under its name in the cook's language, or else as English cooks do.
func (r *run) dishTarget(d *dish.Dish) *target {
	names, english := dish.In(r.cook.Reader()).Names(d), r.catalogue[d]
	if r.cook.Reader().IsEnglish() || len(names) == 0 {
		return english
	}
	return &target{label: names[0], key: r.inLanguage(d.ID), query: r.query(names[0], names...), dish: d, onTopic: english.onTopic}
}

// query asks for pages in the cook's language.
func (r *run) query(text string, names ...string) search.Query {
	reader := r.cook.Reader()
	return search.Query{Text: text, Names: names, Language: reader.Code, RecipeWord: dish.In(reader).SearchWord("recipe")}
}

// inLanguage keeps what is found for one language's cooks apart from another's. English has the plain key, as stored copies do.
func (r *run) inLanguage(key string) string {
	if reader := r.cook.Reader(); !reader.IsEnglish() {
		return key + " in " + reader.Code
	}
	return key
}

// prospectTarget gives a dish in a style, and a composed one, keys of their own.
func (r *run) prospectTarget(p rank.Prospect) *target {
	if p.Dish == nil {
		// A person is told of their foods, and not of our query.
		names := make([]string, len(p.Foods))
		for i, f := range p.Foods {
			names[i] = r.cook.Named(f).Name
		}
		query := r.query(p.Name, p.Plain)
		query.OfFoods = true
		return &target{label: strings.Join(names, ", "), key: r.inLanguage(composedKey(p)), query: query, onTopic: func(*cache.Entry) bool { return true }}
	}
	plain := r.dishTarget(p.Dish)
	if p.Style == "" {
		return plain
	}
	return &target{label: plain.label, key: plain.key + " " + p.Style, query: r.query(p.Name, plain.query.Names...), dish: p.Dish, onTopic: plain.onTopic}
}

// typedTarget is keyed by a digest, so that what people type is not stored.
func (r *run) typedTarget(label, kind, text string, onTopic func(*cache.Entry) bool) *target {
	sum := sha256.Sum256([]byte(spelling(text)))
	return &target{label: label, key: r.inLanguage(kind + " " + hex.EncodeToString(sum[:12])), query: r.query(text, text), onTopic: onTopic}
}

func spelling(name string) string { return strings.Join(food.Words(name), " ") }

func isNamed(name string) bool { return strings.TrimSpace(name) != "" }

// targetNamed returns the dish that a person means by a name, in or out of the catalogue.
func (r *run) targetNamed(name string) *target {
	text, dishes := search.Clean(name), dish.In(r.cook.Reader())
	if d := dishes.Named(text); d != nil {
		t := *r.dishTarget(d)
		t.label = name
		return &t
	}
	return r.typedTarget(name, typedName, text, func(e *cache.Entry) bool { return dishes.TitleMatches(text, e.Title) })
}

// named passes over blank names, and a name that is given twice.
func (r *run) named(names []string) (targets []*target) {
	for _, name := range names {
		if !isNamed(name) {
			continue
		}
		t := r.targetNamed(name)
		if !slices.ContainsFunc(targets, func(other *target) bool {
			return other.key == t.key && spelling(other.label) == spelling(name)
		}) {
			targets = append(targets, t)
		}
	}
	return targets
}

// keysOf returns the keys of the dishes that the names mean. A name that is a recipe's id is its own key.
func (r *run) keysOf(names []string) map[string]bool {
	keys := map[string]bool{}
	for _, name := range names {
		key := strings.TrimSpace(name)
		if r.config.Copies.Entry(key) == nil {
			key = r.targetNamed(name).key
		}
		keys[key] = true
	}
	return keys
}
