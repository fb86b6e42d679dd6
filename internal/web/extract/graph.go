package extract

import (
	"slices"
	"strings"
)

// graph is all of a page's structured data: JSON-LD first, then microdata, then h-recipe.
type graph struct {
	// top holds the page-level nodes.
	top []*node
	// byID holds every node that says something about an @id.
	byID    map[string][]*node
	recipes []candidate
	videos  []*node
}

// candidate is a Recipe node, which may be the page's own or a teaser for another.
type candidate struct {
	*node
	// holders are the objects that it is nested in.
	holders []*node
}

// These bound the work of comparing and merging, far above what a real recipe needs.
const (
	maxCandidates    = 200 // recipes on a page, teasers included
	maxNodesPerID    = 16
	maxMergedMembers = 500
)

func readGraph(tags *pageTags, body []byte) (*graph, error) {
	g := &graph{byID: map[string][]*node{}}
	var parser jsonParser
	for _, block := range slices.Concat(tags.jsonLD, queuedJSONLD(&parser, tags.nextScripts)) {
		g.add(parser.parse(block))
	}
	hasMicrodata := g.needsMicrodata(tags)
	mayHaveMicroformat := !g.hasWholeRecipe() && mentionsRecipeClass(body)
	if parser.err != nil || !hasMicrodata && !mayHaveMicroformat {
		return g, parser.err
	}
	tree, err := newMicrodataReader(body)
	if err != nil {
		return nil, err
	}
	if hasMicrodata {
		g.addMicrodata(tree, tags)
	}
	if mayHaveMicroformat && !g.hasWholeRecipe() {
		g.add(tree.microformats())
	}
	return g, tree.err
}

// Next.js does not write a <Script> as an element, but queues its attributes and
// text for the browser: (self.__next_s=self.__next_s||[]).push([0,{"type":…,"children":…}]).
const nextScriptQueue = "__next_s"

// queuedJSONLD returns the JSON-LD blocks that such scripts hold.
func queuedJSONLD(parser *jsonParser, scripts []string) (blocks []string) {
	for _, script := range scripts {
		for queued := range (&node{kind: listKind, children: parser.parse(script)}).values() {
			if mediaType(queued.get("type").raw()) == jsonLDType {
				blocks = append(blocks, queued.get("children").raw(), queued.get("dangerouslySetInnerHTML").get("__html").raw())
			}
		}
	}
	return blocks
}

// addMicrodata adds the top-level items, and an untyped one with the properties outside any item.
func (g *graph) addMicrodata(tree *microdataReader, tags *pageTags) {
	loose := tree.item(tree.root, 0)
	// Publishers who moved to JSON-LD leave the properties behind without their item.
	if len(g.recipes) == 1 && !tags.microdataRecipe && contentScore(loose) > 0 {
		loose = object(textMember("@type", "Recipe"), loose.get(ingredientKeys...), loose.get(stepKeys...), loose.get(accessKey))
	}
	g.add(append(tree.roots, loose))
}

func (g *graph) hasWholeRecipe() bool {
	return slices.ContainsFunc(g.recipes, candidate.isWhole)
}

func (c candidate) isWhole() bool {
	return !c.get(ingredientKeys...).hollow() && !c.get(stepKeys...).hollow()
}

// needsMicrodata reports whether a tree could tell more than the JSON-LD has.
func (g *graph) needsMicrodata(tags *pageTags) bool {
	mayGiveVideo := tags.microdataVideo && len(g.recipes)+len(g.videos) == 0
	mayCompleteRecipe := tags.microdataParts && len(g.recipes) == 1 && !g.hasWholeRecipe()
	return tags.microdataRecipe || tags.microdataAccess || mayGiveVideo || mayCompleteRecipe
}

func (g *graph) add(roots []*node) {
	holders := make([]*node, 0, maxDataDepth)
	for _, root := range roots {
		g.index(root, holders, true)
	}
}

func (g *graph) index(n *node, holders []*node, top bool) {
	if n.kind == objectKind {
		if top {
			g.top = append(g.top, n)
		}
		if id := n.id(); id != "" && len(n.children) > 1 && len(g.byID[id]) < maxNodesPerID {
			g.byID[id] = append(g.byID[id], n)
		}
		if n.is("Recipe") && len(g.recipes) < maxCandidates {
			g.recipes = append(g.recipes, candidate{n, slices.Clone(holders)})
		} else if n.is("VideoObject") {
			g.videos = append(g.videos, n)
		}
		holders = append(holders, n)
	}
	for _, child := range n.children {
		if len(child.children) > 0 {
			g.index(child, holders, top && n.kind == listKind || child.keyed("graph"))
		}
	}
}

// resolve returns n with all that the page says elsewhere about its @id.
func (g *graph) resolve(n *node) *node {
	id := n.id()
	if n != nil && n.kind == stringKind {
		id = n.text
	}
	resolved := n
	for _, other := range g.byID[id] {
		switch {
		case other == n:
		case resolved.kind != objectKind:
			resolved = other.named(n.key)
		case sameThing(resolved, other):
			resolved = merge(resolved, other)
		}
	}
	return resolved
}

// sameThing guards against templates that give one @id, often the page's URL, to several things.
func sameThing(a, b *node) bool {
	if a.get("type") != nil && b.get("type") != nil && !a.is(term(b.get("type").raw())) && !b.is(term(a.get("type").raw())) {
		return false
	}
	nameA, nameB := a.get("name").raw(), b.get("name").raw()
	return nameA == "" || nameB == "" || nameA == nameB
}

// merge returns n with the properties that only other has a value for.
func merge(n, other *node) *node {
	merged := &node{kind: objectKind, key: n.key}
	has := map[string]bool{}
	for _, source := range []*node{n, other} {
		for _, member := range source.children[:min(len(source.children), maxMergedMembers)] {
			if name := strings.ToLower(term(member.key)); !has[name] && !member.hollow() {
				has[name] = true
				merged.children = append(merged.children, member)
			}
		}
	}
	return merged
}

// pageProperty returns the first value of a property on a node that describes the page itself.
func (g *graph) pageProperty(name string) *node {
	for _, n := range g.top {
		if value := n.get(name); value != nil && n.hasType(describesPage) {
			return value
		}
	}
	return nil
}

func describesPage(schemaType string) bool {
	schemaType = strings.ToLower(schemaType)
	return strings.HasSuffix(schemaType, "article") || strings.HasSuffix(schemaType, "page") || schemaType == "blogposting"
}

func (g *graph) topOfType(schemaType string) *node {
	for _, n := range g.top {
		if n.is(schemaType) {
			return n
		}
	}
	return nil
}
