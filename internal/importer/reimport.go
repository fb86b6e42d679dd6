package importer

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/parse/pasted"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	"larder/internal/web/extract"
)

// fromObject reads one schema.org object, which may be from our own export.
func fromObject(data json.RawMessage) (imports.Draft, error) {
	var origin struct {
		Identifier string
		Larder     *Provenance
	}
	if json.Unmarshal(data, &origin) != nil || origin.Larder == nil {
		r, err := extract.FromObject(data)
		if err != nil {
			return imports.Draft{}, err
		}
		return imports.Draft{Import: imports.Import{Recipe: *r, Own: true}}, nil
	}
	r, err := fromExport(data)
	if err != nil {
		return imports.Draft{}, err
	}
	r.ID = origin.Identifier
	was := origin.Larder
	// Only a bare title and link may pass for what an opt-out has left.
	record := imports.Import{Recipe: *r, SavedAt: was.SavedAt, EditedAt: was.EditedAt, Own: !was.FromPage}
	if was.Removed && len(r.Ingredients)+len(r.Steps) == 0 {
		record = record.CutDown()
	}
	return imports.Draft{Import: record, Exported: true}, nil
}

// fromExport takes an ExportedRecipe's texts as they stand. The reader of pages mends what publishers
// get wrong, and could change a text again. It still reads the figures, and any shape that we do not write.
func fromExport(data json.RawMessage) (*recipe.Recipe, error) {
	var texts struct {
		Name, Description  string
		Author, Publisher  Named
		RecipeYield        json.RawMessage
		RecipeIngredient   []json.RawMessage
		RecipeInstructions []json.RawMessage
	}
	var members map[string]json.RawMessage
	shaped := json.Unmarshal(data, &texts) == nil && json.Unmarshal(data, &members) == nil
	lines, plainLines := entriesOf(texts.RecipeIngredient)
	steps, plainSteps := entriesOf(texts.RecipeInstructions)
	if !shaped || !plainLines || !plainSteps {
		return extract.FromObject(data)
	}
	delete(members, "recipeIngredient")
	delete(members, "recipeInstructions")
	r, err := fromMembers(members)
	if err != nil {
		return nil, err
	}
	r.Title, r.Description = plain(texts.Name), plain(texts.Description)
	r.Author, r.Source.Publisher = plain(texts.Author.Name), plain(texts.Publisher.Name)
	var counted []string
	if json.Unmarshal(texts.RecipeYield, &counted) == nil && len(counted) == 2 {
		if servings, err := strconv.Atoi(counted[0]); err == nil && servings >= 0 && servings <= parse.MostServings {
			r.Servings, r.Yield = servings, plain(counted[1])
		}
	}
	r.Ingredients, r.Steps, r.HasSteps = nil, steps, len(steps) > 0
	for _, line := range lines {
		r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line.Text, Section: line.Section})
	}
	if refusal := r.Oversized(); refusal != nil {
		return nil, refusal
	}
	parse.AnnotateRecipe(parse.ReaderOf(r), r)
	return r, nil
}

func fromMembers[Object pasted.Recipe | map[string]json.RawMessage](members Object) (*recipe.Recipe, error) {
	data, err := json.Marshal(members)
	if err != nil {
		return nil, err
	}
	return extract.FromObject(data)
}

// entriesOf undoes exportedLines and exportedSteps. ours is false for a list in another shape.
func entriesOf(list []json.RawMessage) (entries []recipe.Step, ours bool) {
	add := func(text, section string) {
		if line := plain(text); line != "" {
			entries = append(entries, recipe.Step{Text: line, Section: plain(section)})
		}
	}
	heading := ""
	for _, data := range list {
		var text string
		if json.Unmarshal(data, &text) == nil {
			if name, heads := strings.CutSuffix(plain(text), ":"); heads {
				heading = name
			} else {
				add(text, heading)
			}
			continue
		}
		var entry Instruction
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		switch {
		case decoder.Decode(&entry) != nil:
			return nil, false
		case entry.Type == "PropertyValue":
			add(entry.Name, heading)
		case entry.Text != "" && entry.Steps == nil:
			add(entry.Text, heading)
		case entry.Text != "" || entry.Type != "HowToSection":
			return nil, false
		}
		for _, step := range entry.Steps {
			if step.Text == "" || step.Steps != nil {
				return nil, false
			}
			add(step.Text, entry.Name)
		}
	}
	return entries, true
}

// plain returns text as one line, without control characters.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
