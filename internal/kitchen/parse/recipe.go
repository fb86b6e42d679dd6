package parse

import (
	"cmp"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// Reading is what a whole recipe says about its foods.
type Reading struct {
	// Reader is that of the language that it was read in.
	Reader *food.Reader
	// Lines has one for each of the recipe's ingredients.
	Lines []Line
	// InTitle and InSteps are the foods that the title or the steps use and the lines lack.
	InTitle, InSteps []*food.Food
	// InHeadings are the foods that headings name. "FROSTING" may yet be an ingredient.
	InHeadings []*food.Food
	// RulesOut is what all of these rule out, and Doubts what unknown words may rule out besides.
	RulesOut, Doubts food.Tags
}

// Unlisted returns the foods of InTitle, InSteps and InHeadings.
func (r *Reading) Unlisted() []*food.Food {
	return food.AddFoods(slices.Clone(r.InTitle), slices.Concat(r.InSteps, r.InHeadings)...)
}

// Bounded reports whether the unknown words can hide only some things, which Doubts then names.
func (r *Reading) Bounded() bool { return r.RulesOut|r.Doubts != food.Anything }

// Describe writes what was read into the recipe's lines and StepFoods.
func (r *Reading) Describe(into *recipe.Recipe) {
	into.StepFoods = idsOf(r.InSteps)
	for i, line := range r.Lines {
		line.describe(&into.Ingredients[i])
	}
}

// ReadRecipe reads a recipe's foods, and leaves the recipe as it is. Where its
// steps have been dropped, StepFoods stands in for them.
func ReadRecipe(words *food.Reader, r *recipe.Recipe) *Reading {
	rd := reader{words}
	p := rd.newRecipeReader(r)
	for i, ing := range r.Ingredients {
		p.scanned.Scan(Unescape(cmp.Or(ing.Text, ing.Name)))
		line := rd.foodsOf(p.scanned)
		line.Name, line.Optional = cmp.Or(ing.Name, ing.Text), ing.Optional || line.Optional
		p.addLine(line, r.Ingredients, i)
	}
	return p.readMethod(r, nil)
}

// ReadLines reads the foods of a recipe's ingredients, each from its text, or from its
// name when it has no text. Unlike ReadLine, it can tell a heading by what follows it.
func ReadLines(words *food.Reader, ingredients []recipe.Ingredient) []Line {
	return ReadRecipe(words, &recipe.Recipe{Ingredients: ingredients}).Lines
}

// ParseRecipe is ReadRecipe for a recipe whose lines and steps hold only their text. In the same
// pass it fills in each line's amount, name, note and foods, each step's timers and ingredients, and StepFoods.
func ParseRecipe(words *food.Reader, r *recipe.Recipe) *Reading {
	rd := reader{words}
	p, method := rd.newRecipeReader(r), NewMethod(len(r.Ingredients))
	for i, ing := range r.Ingredients {
		parsed, line := rd.readIngredient(p.scanned, ing.Text)
		line = p.addLine(line, r.Ingredients, i)
		method.AddLine(p.scanned, &parsed, line.Known, line.Heading)
		parsed.Section = cmp.Or(parsed.Section, ing.Section)
		r.Ingredients[i] = parsed.Ingredient
	}
	reading := p.readMethod(r, method)
	method.Finish()
	r.StepFoods = idsOf(reading.InSteps)
	return reading
}

// recipeReader holds what has been read of one recipe.
type recipeReader struct {
	reader
	Reading
	scanned *language.Text
	// listed holds the foods of the lines, and listedWords a bit for each of their words.
	listed      []*food.Food
	listedWords []uint64
	// unmeant holds the foods that the title names but does not mean: "Mock Tuna Salad".
	unmeant []*food.Food
	// offering holds the lines that offer each food that a step has named.
	offering map[*food.Food][]int

	// These serve one sentence after another.
	sentence language.Text
	words    []food.Token
	parts    []food.Piece
	runs     []foodRun
}

func (rd reader) newRecipeReader(r *recipe.Recipe) *recipeReader {
	return &recipeReader{
		reader: rd, Reading: Reading{Reader: rd.Reader, Lines: make([]Line, 0, len(r.Ingredients))},
		scanned: &language.Text{Language: rd.Language, Tokens: make([]language.Token, 0, 64)},
		listed:  make([]*food.Food, 0, len(r.Ingredients)+4), listedWords: make([]uint64, rd.Len()/64+1),
		offering: map[*food.Food][]int{},
	}
}

// addLine takes line i, which has just been scanned. The lines around it may show it to be a heading.
func (p *recipeReader) addLine(line Line, all []recipe.Ingredient, i int) Line {
	switch {
	case line.Heading || i+1 == len(all):
	case !line.Known && p.heads(p.scanned, all[i+1].Text):
		line = Line{Heading: true, Title: true}
	case line.Certain() && len(line.Needs) == 1 && !line.Needs[0].AnyOf[0].Staple && isOneOfShoutedTitles(all, i):
		p.InHeadings = food.AddFoods(p.InHeadings, slices.Concat(line.Needs[0].AnyOf, line.Also)...)
		line = Line{Heading: true, Title: true, RulesOut: line.RulesOut}
	}
	p.Lines = append(p.Lines, line)
	p.RulesOut, p.Doubts = p.RulesOut|line.RulesOut, p.Doubts|line.Doubts
	p.listed = append(p.listed, line.Also...)
	for _, need := range line.Needs {
		p.listed = append(p.listed, need.AnyOf...)
	}
	if !line.Heading {
		for i := range p.scanned.Tokens {
			id := p.scanned.Tokens[i].ID
			p.listedWords[id/64] |= 1 << (id % 64)
		}
	}
	return line
}

// readMethod reads the title and the steps. With a method, it also annotates the steps.
func (p *recipeReader) readMethod(r *recipe.Recipe, method *Method) *Reading {
	p.readTitleFoods(r.Title)
	for i := range r.Steps {
		p.readStep(&r.Steps[i], method)
	}
	if len(r.Steps) == 0 {
		for _, id := range r.StepFoods {
			if f := food.ByID(id); f != nil {
				p.InSteps = append(p.InSteps, f)
			}
		}
	}
	for _, f := range p.Unlisted() {
		p.RulesOut |= f.RulesOut
	}
	reading := p.Reading
	return &reading
}

func idsOf(foods []*food.Food) (ids []string) {
	for _, f := range foods {
		ids = append(ids, f.ID)
	}
	return ids
}
