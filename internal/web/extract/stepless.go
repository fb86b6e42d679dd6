package extract

import (
	"slices"
	"strings"

	"larder/internal/recipe"
)

// proseKeys name free text that may hold the method in other words.
var proseKeys = append([]string{"articleBody", "text", "transcript", "caption", "hasPart"}, readerKeys...)

// factKeys name short facts, which a method may well restate: "Serves 6", "Ada Cook".
var factKeys = []string{
	"recipeYield", "yield", "prepTime", "cookTime", "performTime", "totalTime", "duration", "nutrition",
	"author", "creator", "publisher", "datePublished", "published", "dateCreated",
}

// markupWithoutSteps returns a copy of markup that holds no step in any field.
func markupWithoutSteps(markup *node, steps []recipe.Step) *node {
	method := newMethodText(steps)
	main := &node{kind: objectKind, key: recipeKey}
	// Steps among the ingredients may share a block of text with them, so the list is written anew.
	lines := textsOf(ingredientLines(markup.get(recipeKey)))
	mixed := slices.ContainsFunc(lines, method.hasStep)
	if mixed {
		list := &node{kind: listKind, key: ingredientKeys[0]}
		for _, line := range slices.DeleteFunc(lines, method.hasStep) {
			list.children = append(list.children, textMember("", line))
		}
		main.children = append(main.children, list)
	}
	title := markup.get(recipeKey).get(titleKeys...)
	for _, member := range markup.get(recipeKey).children {
		switch {
		case mixed && member.keyed(ingredientKeys...):
			continue
		case member.keyed("type"):
			member = textMember(member.key, "Recipe")
		case member == title: // a step may well quote the title
			member = textMember(member.key, member.raw())
		case member.keyed(ingredientKeys...):
			member = stepless(member, method.hasStep, true)
		case member.keyed(factKeys...):
			member = stepless(member, method.quotedAtLength, false)
		default:
			member = stepless(member, method.quotedIn, false)
		}
		if member != nil {
			main.children = append(main.children, member)
		}
	}
	return object(main, stepless(markup.get(pageKey), method.quotedAtLength, false))
}

// stepless returns a copy of n without steps and the text that repeats them, or nil if that leaves nothing.
func stepless(n *node, repeats func(string) bool, keepProse bool) *node {
	if n == nil || namesSteps(n.key) {
		return nil
	}
	if !keepProse && (n.keyed(proseKeys...) || n.hasType(namesSteps)) {
		return nil
	}
	if len(n.children) == 0 {
		if n.keyed("type") && namesSteps(n.text) || repeats(plainText(n.text)) {
			return nil
		}
		return n
	}
	kept := &node{kind: n.kind, key: n.key}
	for _, child := range n.children {
		child = stepless(child, repeats, keepProse)
		if child != nil {
			kept.children = append(kept.children, child)
		}
	}
	return kept
}

// namesSteps reports whether a property or type holds steps, however it is spelled.
func namesSteps(name string) bool {
	name = strings.Join(words(term(name)), "")
	return name == "method" || name == "preparation" ||
		slices.ContainsFunc([]string{"instruction", "direction", "step", "howtosection", "howtotip"}, func(part string) bool {
			return strings.Contains(name, part)
		})
}
