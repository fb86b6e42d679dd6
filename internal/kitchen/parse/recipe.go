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

// isOf reports whether the reading is of these very lines and steps.
func (r *Reading) isOf(of *recipe.Recipe) bool {
	sameLine := func(l Line, ing recipe.Ingredient) bool { return l.Source == unescape(writtenAs(&ing)) }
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
	if read, ok := r.Reading.(*Reading); ok && read.isOf(r) {
		return read
	}
	return ReadRecipe(ReaderOf(r), r)
}

// ReadRecipe reads a recipe, and leaves it as it is. Where its steps have been dropped, StepFoods stands in for them.
func ReadRecipe(words *food.Reader, r *recipe.Recipe) *Reading {
	return reader{words}.readRecipe(r, false)
}

// AnnotateRecipe is ReadRecipe for a recipe whose lines and steps hold only their text. In the same
// pass it fills in each line's amount, name, note and foods, each step's timers and ingredients, and StepFoods.
func AnnotateRecipe(words *food.Reader, r *recipe.Recipe) *Reading {
	reading := reader{words}.readRecipe(r, true)
	reading.Describe(r)
	return reading
}

func (rd reader) readRecipe(r *recipe.Recipe, annotating bool) *Reading {
	p := rd.newRecipeReader(r, annotating)
	defer spareReaders.Put(p)
	p.readLines(r.Ingredients)
	p.markTitles(r)
	p.markGarnishes(r.Ingredients)
	p.Yield = ReadYield(rd.Language, r.Yield)
	p.Country = countryOf(rd.Language, r, p.Lines)
	for i := range p.Lines {
		p.Lines[i].weigh(p.Country)
		p.list(&p.Lines[i])
	}
	p.readMethod(r)
	return new(p.Reading)
}

// readLines takes all lines through one pass before the next, since the code of all passes outgrows the processor's cache.
func (p *recipeReader) readLines(ingredients []recipe.Ingredient) {
	texts := make([]language.Text, len(ingredients))
	for i := range ingredients {
		p.scanned.Scan(unescape(writtenAs(&ingredients[i])))
		texts[i] = p.scanned.Kept()
	}
	for i := range texts {
		p.Lines[i] = p.foodsOf(&texts[i])
	}
	for i := range texts {
		line := &p.Lines[i]
		line.finish(p.reader, &texts[i], writtenAs(&ingredients[i]))
		line.Optional = line.Optional || ingredients[i].Optional
	}
}

func writtenAs(ing *recipe.Ingredient) string { return cmp.Or(ing.Text, ing.Name) }

// recipeReader holds what has been read of one recipe.
type recipeReader struct {
	reader
	Reading
	scanned *language.Text
	// listed holds the foods of the lines, and listedWords their words.
	listed      []*food.Food
	listedWords wordSet
	// unmeant holds the foods that the title names but does not mean: "Mock Tuna Salad".
	unmeant []*food.Food
	// offering holds the lines that offer each food that a step has named, as parts of offered.
	offered    []int
	offering   map[*food.Food][]int
	appliances appliances

	// While annotating, index finds the lines that a step uses. The first step that says "all the ingredients" is the catchAll.
	annotating bool
	index      nameIndex
	catchAll   *recipe.Step

	// These serve one sentence after another.
	sentence language.Text
	has      contents
	words    []food.Token
	parts    []food.Piece
	runs     []foodRun
}

// wordSet has a bit for each word of a language.
type wordSet []uint64

func (s wordSet) add(id language.WordID)      { s[id/64] |= 1 << (id % 64) }
func (s wordSet) has(id language.WordID) bool { return s[id/64]&(1<<(id%64)) != 0 }

// spareReaders holds those that have finished, whose buffers serve the next recipe.
var spareReaders = sync.Pool{New: func() any {
	return &recipeReader{scanned: language.ForManyScans(), offering: map[*food.Food][]int{}, index: nameIndex{byWord: map[string]int32{}}}
}}

func (rd reader) newRecipeReader(r *recipe.Recipe, annotating bool) *recipeReader {
	p := spareReaders.Get().(*recipeReader)
	clear(p.offering)
	p.scanned.Language = rd.Language
	*p = recipeReader{
		reader: rd, annotating: annotating, Reading: Reading{Reader: rd.Reader, Lines: make([]Line, len(r.Ingredients))},
		listed: p.listed[:0], listedWords: append(p.listedWords[:0], make([]uint64, rd.Len()/64+1)...),
		appliances: appliances{book: applianceBook(rd.Reader), words: p.appliances.words},
		scanned:    p.scanned, offering: p.offering, offered: p.offered[:0], index: p.index, words: p.words, parts: p.parts, runs: p.runs,
	}
	return p
}

// list notes a line's foods and words, and what it rules out.
func (p *recipeReader) list(line *Line) {
	p.RulesOut, p.Doubts = p.RulesOut|line.RulesOut, p.Doubts|line.Doubts
	p.listed = append(p.listed, line.Also...)
	for _, need := range line.Needs {
		p.listed = append(p.listed, need.AnyOf...)
	}
	if !line.Heading {
		for i := range line.Tokens {
			p.listedWords.add(line.Tokens[i].ID)
		}
	}
}

// readMethod reads the title and the steps.
func (p *recipeReader) readMethod(r *recipe.Recipe) {
	if p.annotating {
		p.index.fill(p.Lines, p.listedWords)
	}
	p.readTitleFoods(r.Title)
	p.Steps = slices.Grow(p.Steps, len(r.Steps))
	for i := range r.Steps {
		p.Steps = append(p.Steps, p.readStep(&r.Steps[i]))
	}
	if p.catchAll != nil {
		p.catchAll.Ingredients = p.index.appendUnmentioned(p.catchAll.Ingredients)
	}
	p.settleScales()
	p.Equipment = p.appliances.names()
	if len(r.Steps) == 0 {
		p.Equipment = r.Equipment
		for _, id := range r.StepFoods {
			if f := food.ByID(id); f != nil {
				p.InSteps = append(p.InSteps, f)
			}
		}
	}
	for _, f := range p.Unlisted() {
		p.RulesOut |= f.RulesOut
	}
}

func idsOf(foods []*food.Food) (ids []string) {
	for _, f := range foods {
		ids = append(ids, f.ID)
	}
	return ids
}
