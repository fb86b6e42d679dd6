package extract

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/recipe"
)

// The two members of a markup object. Kept markup has them too, so they must not change.
const (
	recipeKey = "recipe"
	pageKey   = "page"
)

// followedKeys are the properties whose @id references are filled in.
var followedKeys = slices.Concat(ingredientKeys, stepKeys, []string{
	"author", "creator", "publisher", "image", "images", "thumbnail", "nutrition", "aggregateRating", "recipeYield",
	"interactionStatistic", "inLanguage", "itemListElement", "item", "prepTime", "cookTime", "totalTime",
})

// readerKeys hold what readers wrote.
var readerKeys = []string{"review", "reviews", "reviewBody", "comment", "comments"}

// markup returns everything that build needs in one self-contained object:
// the recipe's node and the facts about the page around it.
func (g *graph) markup(main *node, tags *pageTags) (*node, error) {
	meta := func(key, name string) *node { return textMember(key, tags.metas[name]) }
	page := object(
		textMember("url", tags.ownURL()),
		textMember("base", tags.base),
		textMember("lang", tags.language),
		textMember("locale", cmp.Or(tags.metas["content-language"], tags.metas["og:locale"])),
		meta("title", "og:title"),
		meta("siteName", "og:site_name"),
		g.topOfType("WebSite").get("name").named("webSiteName"),
		cmp.Or(g.pageProperty("publisher"), g.topOfType("Organization")).named("publisher"),
		cmp.Or(g.pageProperty("author"), meta("author", "author")),
		cmp.Or(g.pageProperty("datePublished"), meta("datePublished", "article:published_time")),
		g.pageProperty("inLanguage"),
		g.pageProperty("commentCount"),
		&node{kind: listKind, key: "images", children: tags.images},
	)
	// A popular recipe's reviews can outweigh the rest many times, and nothing reads them.
	own := main.named(recipeKey)
	own.children = slices.DeleteFunc(slices.Clone(own.children), func(member *node) bool { return member.keyed(readerKeys...) })
	filler := &referenceFiller{graph: g, left: maxRecipeBytes}
	filled := filler.fill(object(own, page.named(pageKey)), false, 1)
	if filler.left < 0 {
		return nil, recipe.Refuse(recipe.TooLarge, "The recipe's markup is larger than %d MB or nested deeper than %d levels.",
			maxRecipeBytes>>20, maxDataDepth)
	}
	return filled, nil
}

// referenceFiller copies a node with the nodes that it refers to in place.
type referenceFiller struct {
	*graph
	// open holds the @ids being filled in, so that a cycle stays a reference.
	open []string
	left int
}

func (f *referenceFiller) fill(n *node, follow bool, depth int) *node {
	const nodeCost = 32
	if follow {
		if list := asList(n); list != n {
			n, f.left = list, f.left-len(n.text)
		}
		id := cmp.Or(n.id(), n.text)
		if others := f.byID[id]; len(others) > 0 && !slices.Contains(f.open, id) && (n.kind == objectKind || !others[0].hasType(describesPage)) {
			for _, other := range others {
				f.left -= nodeCost * (len(n.children) + len(other.children))
			}
			if f.left >= 0 {
				n = f.resolve(n)
			}
			f.open = append(f.open, id)
			defer func() { f.open = f.open[:len(f.open)-1] }()
		}
	}
	f.left -= nodeCost + len(n.key) + len(n.text)
	if depth > maxDataDepth {
		f.left = -1
	}
	if len(n.children) == 0 || f.left < 0 {
		return n
	}
	filled := &node{kind: n.kind, key: n.key, children: make([]*node, len(n.children))}
	for i, child := range n.children {
		if f.left < 0 {
			return n
		}
		filled.children[i] = f.fill(child, follow && n.kind == listKind || child.keyed(followedKeys...), depth+1)
	}
	return filled
}

// asList returns the list that n stands for, else n. PHP writes a list with gaps as an object
// with numbers for names, and some templates write a list's JSON into a string.
func asList(n *node) *node {
	switch {
	case n.kind == objectKind && len(n.children) > 0 && !slices.ContainsFunc(n.children, hasName):
		return &node{kind: listKind, key: n.key, children: n.children}
	case n.kind == stringKind && (strings.HasPrefix(n.text, `["`) || strings.HasPrefix(n.text, `[{"`)):
		var parser jsonParser
		if lists := parser.parse(n.text); parser.err == nil && len(lists) == 1 && !parser.cutShort {
			return lists[0].named(n.key)
		}
	}
	return n
}

func hasName(member *node) bool { return strings.Trim(member.key, "0123456789") != "" }
