package suggest

import (
	"iter"
	"slices"
	"strings"

	"larder/cache"
	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
	"larder/internal/web/search"
)

// What a search sends to providers is made of its title words, its ingredients and our own words
// for its filters. It never holds what else was typed, or a food that is left out.

// lead is one query that a search may send.
type lead struct {
	*target
	// sideways marks a dish other than the one asked for. One copy of it is enough until more is asked for.
	sideways bool
}

const (
	// mostQueriedFoods keeps a query short enough to find pages.
	mostQueriedFoods = 3
	// firstVariants, with the dish itself, give a page of nine.
	firstVariants = 2
)

// variantStyles make another query of the same words.
var variantStyles = []string{"classic", "homemade", "easy"}

// leads yields the search's distinct queries, the best first. Unless all, it leaves out the further variants.
// What we hold does not change them, so that the same search costs nothing the second time.
func (d *dig) leads(all bool) iter.Seq[lead] {
	return func(yield func(lead) bool) {
		seen := map[string]bool{"": true}
		for l := range d.queries(all) {
			text := spelling(l.query.Text)
			// The person's own words are tried even where no listed site seems to have them.
			isOwn := len(seen) == 1 && !l.shared()
			if !seen[text] && (isOwn || d.config.Providers.Covers(l.query)) && !yield(l) {
				return
			}
			seen[text] = true
		}
	}
}

// queries yields the search's own, and then its variants and the dishes like it. For a search that names
// no dish, such as "soup", other dishes come before the variants. Each part is made only when it is reached.
func (d *dig) queries(all bool) iter.Seq[lead] {
	return func(yield func(lead) bool) {
		yieldAll := func(targets ...*target) bool {
			return !slices.ContainsFunc(targets, func(t *target) bool { return !yield(lead{target: t}) })
		}
		plain := d.plainTarget()
		plainMayPass := plain.dish == nil || !d.cook.Conflicts(plain.dish)
		if !yieldAll(d.qualified(plain, true)) || plainMayPass && !yieldAll(plain) {
			return
		}
		if !yieldAll(d.stricter(plain)) {
			return
		}
		variants := d.variants(plain)
		first := variants[:min(firstVariants, len(variants))]
		if d.cook.RulesOutFoods() || d.combines() {
			// Most pages will fail, so more are needed for as many results.
			first = variants
		}
		if (plain.dish != nil || d.combines()) && !yieldAll(first...) {
			return
		}
		for t := range d.otherDishes {
			if !yield(lead{t, true}) {
				return
			}
		}
		if yieldAll(first...) && all {
			yieldAll(variants...)
		}
	}
}

// combines reports whether a result must have several things together, which a dish of the catalogue seldom has.
func (d *dig) combines() bool {
	return d.cook.SeeksSeveral() || isNamed(d.search.Text) && len(d.cook.SoughtNames()) > 0
}

// stricter asks for a diet that lacks what is left out, which names no such food. Its query is empty where there is none.
func (d *dig) stricter(plain *target) *target {
	word := d.cook.StricterDietWord(dish.In(d.cook.Reader()).FoodsTitled(plain.query.Text))
	if word == "" || plain.query.Text == "" {
		return &target{}
	}
	// The new word takes the place of a laxer diet's.
	others := slices.DeleteFunc(d.cook.DietWords(), func(other string) bool { return other != dish.In(d.cook.Reader()).SearchWord("gluten-free") })
	return d.reworded(plain, strings.Join(slices.Concat(d.cook.StyleWords(), []string{word}, others, []string{plain.query.Text}), " "))
}

// words returns the title words, mended and finished where that makes them a dish's name.
func (d *dig) words() string {
	text := d.search.Text
	if d.cook.Reader().IsEnglish() && isNamed(text) && dish.Named(text) == nil {
		if meant := rank.Meant(text); dish.Named(meant) != nil {
			return meant
		}
	}
	return text
}

// plainTarget is the title words and the ingredients. Its query is empty for a search by filters alone.
func (d *dig) plainTarget() *target {
	foods := d.cook.SoughtNames()
	if len(foods) == 0 {
		return d.targetNamed(d.words())
	}
	text := search.Clean(d.words() + " " + strings.Join(foods[:min(len(foods), mostQueriedFoods)], " "))
	return d.typedTarget(text, typedIngredients, text, func(entry *cache.Entry) bool {
		profile := d.config.Index.Profile(entry.ID)
		if profile == nil {
			return false
		}
		have, _ := d.cook.Explain(profile)
		return len(have) > 0
	})
}

// qualified puts our words for the filters around a target's query. withKind adds those for a cuisine and a course.
func (d *dig) qualified(t *target, withKind bool) *target {
	var before, after []string
	if withKind || t.dish == nil || d.cook.Conflicts(t.dish) {
		before = d.cook.DietWords()
	}
	before = append(d.cook.StyleWords(), before...)
	if withKind && t.dish == nil {
		cuisine, course := d.cook.KindWords()
		before, after = append(before, cuisine), []string{course}
	}
	return d.reworded(t, strings.Join(slices.Concat(before, []string{t.query.Text}, after), " "))
}

// reworded returns a target under another query. A person has steered that, so what it finds is suggested to nobody.
func (d *dig) reworded(t *target, text string) *target {
	text = search.Clean(text)
	if spelling(text) == spelling(t.query.Text) {
		return t
	}
	other := d.typedTarget(t.label, typedName, text, t.onTopic)
	if t.query.Text != "" {
		other.query.Names, other.dish = t.query.Names, t.dish
	}
	return other
}

// variants returns the same dish under its other names, and in other styles.
func (d *dig) variants(plain *target) (variants []*target) {
	reader, dishes := d.cook.Reader(), dish.In(d.cook.Reader())
	if plain.query.Text == "" {
		return d.kindVariants(plain)
	}
	// Words that we do not know are as likely a slip as a dish.
	if plain.dish == nil && !d.cook.InOwnWords(plain.query.Text) {
		return nil
	}
	var texts []string
	for _, standIn := range d.cook.StandInNames(plain.dish) {
		texts = append(texts, plain.query.Text+" "+standIn)
	}
	if plain.dish != nil {
		texts = append(texts, dishes.Names(plain.dish)...)
	}
	texts = slices.Concat(texts, renamed(reader, plain.query.Text), d.styled(plain.query.Text))
	for _, text := range texts {
		if spelling(text) != spelling(plain.query.Text) && d.cook.ResultCost("", text) < rank.Hopeless {
			variants = append(variants, d.qualified(d.reworded(plain, text), false))
		}
	}
	return variants
}

// kindVariants are those of a search by filters alone: "classic Japanese dessert".
func (d *dig) kindVariants(plain *target) (variants []*target) {
	if kind := d.qualified(plain, true).query.Text; kind != "" {
		for _, text := range d.styled(kind) {
			variants = append(variants, d.reworded(plain, text))
		}
	}
	return variants
}

// styled returns the text after each of the variantStyles that the person did not type as filler.
func (d *dig) styled(text string) (texts []string) {
	for _, style := range variantStyles {
		if word := dish.In(d.cook.Reader()).SearchWord(style); !strings.Contains(spelling(d.search.Typed), spelling(word)) {
			texts = append(texts, word+" "+text)
		}
	}
	return texts
}

// renamed returns the text with each of its foods under another name: "shrimp curry" for "prawn curry".
func renamed(reader *food.Reader, text string) (texts []string) {
	words := strings.Fields(text)
	for _, span := range rank.SplitFoods(reader, words) {
		if span.Food == nil || reader.Named(strings.Join(words[span.From:span.To], " ")) == nil {
			continue
		}
		names := reader.Names(span.Food)
		for _, name := range names[:min(len(names), 2)] {
			texts = append(texts, strings.Join(slices.Concat(words[:span.From], []string{name}, words[span.To:]), " "))
		}
	}
	return texts
}

// otherDishes yields the catalogue's dishes that the search would find.
func (d *dig) otherDishes(yield func(*target) bool) {
	like, hasWords := d.cook.DishesFound(d.search.Text), isNamed(d.search.Text)
	if hasWords && len(like) == 0 {
		return
	}
	doubtful := func(p rank.Prospect) bool { return p.Dish != nil && d.cook.Avoids(p.Dish) }
	prospects := d.cook.Prospects()
	slices.SortStableFunc(prospects, func(a, b rank.Prospect) int { return trueFirst(!doubtful(a), !doubtful(b)) })
	for _, p := range prospects {
		// Only a diet's word can ask for such a dish without naming what is left out.
		hopeless := p.Dish != nil && d.cook.Conflicts(p.Dish) && (len(d.cook.DietWords()) == 0 || d.cook.ResultCost("", p.Name) >= rank.Hopeless)
		if !hopeless && (!hasWords || slices.Contains(like, p.Dish)) && !yield(d.qualified(d.prospectTarget(p), false)) {
			return
		}
	}
}
