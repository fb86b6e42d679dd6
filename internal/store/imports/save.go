package imports

import (
	"context"
	"encoding/json"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
)

// WouldOverwrite is the error of a save that would lose what the user has made of an import.
type WouldOverwrite struct{ ID, Title string }

func (e *WouldOverwrite) Error() string { return "saving would overwrite the import " + e.ID }

// Draft is an import to be saved. One without SavedAt is saved now.
type Draft struct {
	Import
	// Exported says that it comes back from an export, with the id that it had there.
	Exported bool
}

// Save stores all of these for a user, or none. One that the user has already replaces that import
// and keeps its id. Without overwrite, it is a *WouldOverwrite to replace an edit, or to bring back
// another version from an export. It refuses what would take the user further past a limit.
func (s *Store) Save(ctx context.Context, user string, overwrite bool, drafts ...Draft) (saved []Import, err error) {
	o := ownerOf(user)
	err = s.db.Update(ctx, o.locks(), func(tx *kv.Tx) error {
		saved = nil
		list := readList(tx, o)
		for _, draft := range drafts {
			record := draft.Import
			if refusal := s.barred(tx, record); refusal != nil {
				// One site must not keep a person from the rest of their export.
				if len(drafts) == 1 || !draft.Exported || refusal.Reason != recipe.OptedOut {
					return refusal
				}
				record = record.CutDown()
			}
			record = list.identify(record, draft.Exported)
			if held, found := imports.Get(tx, o.key(record.Recipe.ID)); found && !overwrite && losesWork(held, record, draft.Exported) {
				return &WouldOverwrite{held.Recipe.ID, held.Recipe.Title}
			}
			if record.SavedAt.Before(time.Unix(0, 0)) || record.SavedAt.After(tx.Now()) {
				record.SavedAt = tx.Now()
			}
			list.put(record)
			saved = append(saved, record)
		}
		return list.checkRoom()
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

func losesWork(held, record Import, exported bool) bool {
	return (exported || !held.EditedAt.IsZero()) && !held.Removed && wording(held.Recipe) != wording(record.Recipe)
}

// barred refuses an import whose link leads to a publisher who has opted out, unless it is cut down already.
func (s *Store) barred(tx *kv.Tx, record Import) *recipe.Refusal {
	if record.Removed || record.Recipe.Source.URL == "" {
		return nil
	}
	return s.copies.BarredIn(tx, record.Recipe.Source.URL)
}

// Edit replaces the recipe of one of a user's imports by what change makes of it, or returns ErrNotFound.
// The import keeps its id and its place in the list. change may be called more than once.
func (s *Store) Edit(ctx context.Context, user, id string, change func(recipe.Recipe) recipe.Recipe) (edited Import, err error) {
	o := ownerOf(user)
	err = s.db.Update(ctx, o.locks(), func(tx *kv.Tx) error {
		held, found := imports.Get(tx, o.key(id))
		if !found {
			return kv.ErrNotFound
		}
		edited = Import{Recipe: change(held.Recipe), SavedAt: held.SavedAt, EditedAt: tx.Now()}
		edited.Recipe.ID, edited.Own = id, held.Own || edited.Recipe.Source.URL != held.Recipe.Source.URL
		if refusal := s.barred(tx, edited); refusal != nil {
			return refusal
		}
		list := readList(tx, o)
		list.put(edited)
		return list.checkRoom()
	})
	return edited, err
}

// EditOf returns the *WouldOverwrite of a page that the user has imported and edited, or nil.
func (s *Store) EditOf(ctx context.Context, user, address string) error {
	o := ownerOf(user)
	held, err := kv.Read(ctx, s.db, func(tx *kv.Tx) Import {
		held, _ := imports.Get(tx, o.key(o.idOf(savedUnder(tx, o, address))))
		return held
	})
	if err != nil || held.EditedAt.IsZero() || held.Removed {
		return err
	}
	return &WouldOverwrite{held.Recipe.ID, held.Recipe.Title}
}

// wording is a digest of what a recipe says, without its id and without what was read from its lines and steps.
func wording(r recipe.Recipe) string {
	said := recipe.Recipe{Card: r.Card, Nutrition: r.Nutrition}
	said.ID = ""
	for _, line := range r.Ingredients {
		said.Ingredients = append(said.Ingredients, recipe.Ingredient{Text: line.Text, Section: line.Section})
	}
	for _, step := range r.Steps {
		said.Steps = append(said.Steps, recipe.Step{Text: step.Text, Section: step.Section})
	}
	// Putting the record fails the transaction if it cannot be encoded.
	encoded, _ := json.Marshal(said)
	return kv.Digest(string(encoded))
}

// list is one user's list, as a transaction changes it.
type list struct {
	tx    *kv.Tx
	owner owner
	rows  map[string]kv.Row[listed] // by the import's key
	// A user who was past a limit before may stay there.
	mostImports, mostBytes int
}

func readList(tx *kv.Tx, o owner) *list {
	l := &list{tx: tx, owner: o, rows: map[string]kv.Row[listed]{}}
	for _, r := range lists.Under(tx, string(o)) {
		l.rows[importKey(r.Key)] = r
	}
	l.mostImports, l.mostBytes = max(MaxImports, len(l.rows)), max(MaxBytes, l.bytes())
	return l
}

// identify gives a record its id. A page is known by its address. A person's own recipe is known by its
// wording, so that sending it twice saves it once, and two recipes with one link stay two.
func (l *list) identify(record Import, exported bool) Import {
	r := &record.Recipe
	_, listed := l.rows[l.owner.key(r.ID)]
	switch {
	case exported && listed:
	case exported && record.Own && r.ID != "":
		r.ID = l.owner.idOf("exported " + r.ID)
	case record.Own:
		r.ID = l.owner.idOf("own " + wording(*r))
	default:
		r.Source.URL = savedUnder(l.tx, l.owner, r.Source.URL)
		r.ID = l.owner.idOf(r.Source.URL)
	}
	return record
}

func (l *list) put(record Import) {
	key := l.owner.key(record.Recipe.ID)
	if earlier, found := l.rows[key]; found {
		lists.Delete(l.tx, earlier.Key)
		pages.Delete(l.tx, pageKey(earlier.Value.URL, key))
	}
	imports.Put(l.tx, key, record)
	l.rows[key] = index(l.tx, l.owner, record)
	noteChange(l.tx, l.owner)
}

func (l *list) bytes() (total int) {
	for _, r := range l.rows {
		total += r.Value.Bytes
	}
	return total
}

func (l *list) checkRoom() error {
	switch {
	case len(l.rows) > l.mostImports:
		return recipe.Refuse(recipe.ListFull, "You can keep %d saved recipes, and this would make %d. Delete some to save more.", MaxImports, len(l.rows))
	case l.bytes() > l.mostBytes:
		return recipe.Refuse(recipe.ListFull, "Your saved recipes would take more than the %d MB that you can keep. Delete some to save more.", MaxBytes>>20)
	}
	return nil
}
