package parse

import (
	"cmp"
	"slices"
	"sync"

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
	// Steps has one for each of its steps.
	Steps []Step
	Yield Yield
	// Country is the one whose measures it uses, or nil if that is not known.
	Country *language.Country
	// InTitle and InSteps are the foods that the title or the steps use and the lines lack.
	InTitle, InSteps []*food.Food
	// InHeadings are the foods that headings name. "FROSTING" may yet be an ingredient.
	InHeadings []*food.Food
	// Equipment holds those of recipe.EquipmentNames that the title and the method need. Where the
	// steps have been dropped it is what they gave before that, and nil if they were never read.
	Equipment []string
	// RulesOut is what all of these rule out, and Doubts what unknown words may rule out besides.
	RulesOut, Doubts food.Tags
}

// Unlisted returns the foods of InTitle, InSteps and InHeadings.
func (r *Reading) Unlisted() []*food.Food {
	return food.AddFoods(slices.Clone(r.InTitle), slices.Concat(r.InSteps, r.InHeadings)...)
}

// Bounded reports whether the unknown words can hide only some things, which Doubts then names.
func (r *Reading) Bounded() bool { return r.RulesOut|r.Doubts != food.Anything }

// Describe writes what was read into the recipe's lines, StepFoods and Equipment.
func (r *Reading) Describe(into *recipe.Recipe) {
	into.StepFoods, into.Equipment = idsOf(r.InSteps), r.Equipment
	for i := range r.Lines {
		r.Lines[i].describe(&into.Ingredients[i])
	}
}

// IsOf reports whether the reading is of these very lines and steps.
func (r *Reading) IsOf(of *recipe.Recipe) bool {
	sameLine := func(l Line, ing recipe.Ingredient) bool { return l.Source == unescape(cmp.Or(ing.Text, ing.Name)) }
	sameStep := func(s Step, step recipe.Step) bool { return s.text == step.Text }
	return slices.EqualFunc(r.Lines, of.Ingredients, sameLine) && slices.EqualFunc(r.Steps, of.Steps, sameStep)
}

// Bytes estimates the memory that the reading takes.
func (r *Reading) Bytes() (bytes int) {
	const perLine, perAmount, perToken = 600, 200, 64
	size := func(p *Passage) int { return perAmount*len(p.Amounts) + perToken*len(p.Tokens) }
	for i := range r.Lines {
		bytes += perLine + size(&r.Lines[i].Passage)
	}
	for _, step := range r.Steps {
		for i := range step.Measured {
			bytes += perAmount + size(&step.Measured[i])
		}
	}
	return bytes
}

// Of returns the reading that an annotated recipe carries, or else reads the recipe. Do not change it.
func Of(r *recipe.Recipe) *Reading {
	if read, ok := r.Reading.(*Reading); ok && read.IsOf(r) {
		return read
	}
	return ReadRecipe(ReaderOf(r), r)
}

// ReadRecipe reads a recipe, and leaves it as it is. Where its steps have been dropped, StepFoods stands in for them.
func ReadRecipe(words *food.Reader, r *recipe.Recipe) *Reading {
	return reader{words}.readRecipe(r, nil)
}

// AnnotateRecipe is ReadRecipe for a recipe whose lines and steps hold only their text. In the same
// pass it fills in each line's amount, name, note and foods, each step's timers and ingredients, and StepFoods.
func AnnotateRecipe(words *food.Reader, r *recipe.Recipe) *Reading {
	method := newMethod(len(r.Ingredients))
	reading := reader{words}.readRecipe(r, method)
	method.finish()
	reading.Describe(r)
	return reading
}

// readRecipe also annotates the steps, if it is given a method.
func (rd reader) readRecipe(r *recipe.Recipe, method *method) *Reading {
	p := rd.newRecipeReader(r)
	defer spareReaders.Put(p)
	for i, ing := range r.Ingredients {
		written := cmp.Or(ing.Text, ing.Name)
		p.scanned.Scan(unescape(written))
		kept := *p.scanned
		kept.Tokens = slices.Clone(kept.Tokens)
		line := rd.readLine(&kept, written)
		line.Optional = line.Optional || ing.Optional
		p.addLine(line, r.Ingredients, i)
		if method != nil {
			method.addLine(&p.Lines[i])
		}
	}
	p.markSubtitles()
	p.markGarnishes(r.Ingredients)
	p.Yield = ReadYield(rd.Language, r.Yield)
	p.Country = countryOf(rd.Language, r, p.Lines)
	for i := range p.Lines {
		p.Lines[i].weigh(p.Country)
	}
	return p.readMethod(r, method)
}

// markGarnishes marks the lines under a heading such as "To serve".
func (p *recipeReader) markGarnishes(all []recipe.Ingredient) {
	section, garnish := "", false
	for i := range p.Lines {
		line := &p.Lines[i]
		if all[i].Section != section {
			section = all[i].Section
			p.scanned.Scan(section)
			garnish = titlesGarnishes(p.scanned)
		}
		if line.Title {
			garnish = titlesGarnishes(line.Text)
		}
		line.Garnish = line.Garnish || garnish && !line.Heading
	}
}

// titlesGarnishes finds "To serve" and "Garnishes", but not "Sauce and garnish".
func titlesGarnishes(title *language.Text) bool {
	joins := slices.ContainsFunc(title.Tokens, func(t language.Token) bool { return t.Is(language.And) })
	return title.CuesIn(0, len(title.Tokens))&language.Garnish != 0 && !joins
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
	// steps may repeat the titles among the lines.
	steps []recipe.Step

	// These serve one sentence after another.
	sentence language.Text
	words    []food.Token
	parts    []food.Piece
	runs     []foodRun
}

// spareReaders holds those that have finished, whose buffers serve the next recipe.
var spareReaders = sync.Pool{New: func() any { return &recipeReader{scanned: &language.Text{}, offering: map[*food.Food][]int{}} }}

func (rd reader) newRecipeReader(r *recipe.Recipe) *recipeReader {
	p := spareReaders.Get().(*recipeReader)
	clear(p.offering)
	*p.scanned = language.Text{Language: rd.Language, Tokens: p.scanned.Tokens[:0]}
	*p = recipeReader{
		reader: rd, Reading: Reading{Reader: rd.Reader, Lines: make([]Line, 0, len(r.Ingredients))},
		listed: make([]*food.Food, 0, len(r.Ingredients)+4), listedWords: make([]uint64, rd.Len()/64+1),
		scanned: p.scanned, offering: p.offering, words: p.words[:0], parts: p.parts[:0], runs: p.runs[:0], steps: r.Steps,
	}
	return p
}

// addLine takes line i, which has just been scanned. The lines around it may show it to be a heading.
func (p *recipeReader) addLine(line Line, all []recipe.Ingredient, i int) {
	switch {
	case line.Heading || i+1 == len(all):
	case !line.Known && p.heads(p.scanned, all[i+1].Text):
		line.becomeTitle(0)
	case !line.Known && p.namesWhatIsMade(all, i):
		line.becomeTitle(line.RulesOut)
	case line.Certain() && len(line.Needs) == 1 && !line.Needs[0].AnyOf[0].Staple && isOneOfShoutedTitles(all, i):
		p.InHeadings = food.AddFoods(p.InHeadings, slices.Concat(line.Needs[0].AnyOf, line.Also)...)
		line.becomeTitle(line.RulesOut)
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
}

// becomeTitle keeps a line's wording, and forgets its foods.
func (l *Line) becomeTitle(rulesOut food.Tags) {
	*l = Line{Passage: l.Passage, Name: l.Name, Notes: l.Notes, name: l.name, Heading: true, Title: true, RulesOut: rulesOut}
}

// readMethod reads the title and the steps. With a method, it also annotates the steps.
func (p *recipeReader) readMethod(r *recipe.Recipe, method *method) *Reading {
	p.readTitleFoods(r.Title)
	p.Steps = slices.Grow(p.Steps, len(r.Steps))
	for i := range r.Steps {
		p.Steps = append(p.Steps, p.readStep(&r.Steps[i], method))
	}
	p.settleScales()
	p.Equipment = equipmentOf(p.Language, r)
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
