package extract

import (
	"slices"
	"strings"
)

var (
	titleKeys      = []string{"name", "headline"}
	ingredientKeys = []string{"recipeIngredient", "recipeIngredients", "ingredients", "ingredient"}
	// listKeys hold the entries of a list, a section or a group.
	listKeys = []string{"itemListElement", "itemListElements", "item", "list", "set", "hasPart"}
	stepKeys = []string{"recipeInstructions", "recipeInstruction", "instructions", "step", "steps"}
)

// listed reports whether the recipe is an entry in a list, such as a carousel of related recipes.
func (c candidate) listed() bool {
	return slices.ContainsFunc(c.holders, func(holder *node) bool { return holder.is("ItemList") || holder.is("ListItem") })
}

// mainRecipe returns the recipe that the page is about, completed from the
// page's other descriptions of the same recipe. It is nil when there is none.
func (g *graph) mainRecipe(tags *pageTags, pageURL string) *node {
	paths := []string{pagePath(pageURL), pagePath(tags.ownURL())}
	titles := phrase(tags.pageTitle()) + phrase(plainText(tags.title))
	var best *node
	var bestScore int
	for _, c := range g.recipes {
		n := g.resolve(c.node)
		if c.listed() && contentScore(n) == 0 {
			continue
		}
		if score := contentScore(n) + ownershipScore(n, paths, titles); best == nil || score > bestScore {
			best, bestScore = n, score
		}
	}
	if best == nil {
		return nil
	}
	for _, c := range g.recipes {
		if c.node != best && !c.listed() && sameRecipe(best, c.node, len(g.recipes)) {
			best = merge(best, c.node)
		}
	}
	return best
}

func contentScore(n *node) (score int) {
	for _, keys := range [][]string{ingredientKeys, stepKeys} {
		if !n.get(keys...).hollow() {
			score += 4
		}
	}
	return score
}

// ownershipScore weighs the signs that a recipe is this page's. Naming both the
// page's address and its title outweighs having ingredients or having steps.
func ownershipScore(n *node, paths []string, titles string) (score int) {
	if name := recipeName(n); name != "" && strings.Contains(titles, name) {
		score += 2
	}
	elsewhere := false
	for _, address := range []string{n.get("url").raw(), n.get("mainEntityOfPage").raw(), n.get("mainEntityOfPage").id(), n.id()} {
		if path := pagePath(address); path != "" {
			if slices.Contains(paths, path) {
				return score + 3
			}
			elsewhere = true
		}
	}
	if elsewhere && score == 0 && strings.Join(paths, "") != "" {
		return -4
	}
	return score
}

func recipeName(n *node) string {
	const longestName = 500
	name := n.get(titleKeys...).raw()
	return phrase(plainText(name[:min(len(name), longestName)]))
}

// sameRecipe reports whether two nodes describe one recipe. A nameless node is
// taken for the other only where the page has no third that it could be.
func sameRecipe(a, b *node, onPage int) bool {
	nameA, nameB := recipeName(a), recipeName(b)
	if nameA == "" || nameB == "" {
		return onPage == 2
	}
	if nameA == nameB {
		return true
	}
	// "Shakshuka" and "Shakshuka recipe", but not "Pizza" and "Pizza dough" with ingredients of its own.
	oneNameHoldsOther := strings.Contains(nameA, nameB) || strings.Contains(nameB, nameA)
	if onPage != 2 || !oneNameHoldsOther {
		return false
	}
	linesA, linesB := a.get(ingredientKeys...), b.get(ingredientKeys...)
	return linesA == nil || linesB == nil || linesA.plain() == linesB.plain()
}
