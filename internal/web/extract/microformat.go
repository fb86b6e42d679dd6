package extract

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// recipeClass marks a recipe in microformats 2.
const recipeClass = "h-recipe"

// microformatProperties gives the schema.org name of each of its properties' classes.
var microformatProperties = map[string]string{
	"p-name":       "name",
	"p-ingredient": "recipeIngredient", "e-ingredient": "recipeIngredient",
	"e-instructions": "recipeInstructions", "p-instructions": "recipeInstructions",
	"p-yield":      "recipeYield",
	"dt-duration":  "totalTime",
	"u-photo":      "image",
	"p-summary":    "description",
	"p-author":     "author",
	"dt-published": "datePublished",
	"p-category":   "recipeCategory",
}

func classesOf(element *html.Node) []string {
	return strings.Fields(strings.ToLower(attribute(element, "class")))
}

// startsItem reports whether a class starts another microformat, whose properties are its own, such as an author's name.
func startsItem(class string) bool {
	return slices.Contains([]string{"h-card", "h-cite", "h-entry", "h-review", "h-review-aggregate", recipeClass}, class)
}

var recipeClassAsWord = regexp.MustCompile(`(?i)[\s"'=]` + recipeClass + `[\s"'>]`)

// mentionsRecipeClass says whether building a tree could pay. The pattern is too slow for
// a whole page, so it sees only the bytes around a hyphen that may be that of the class.
func mentionsRecipeClass(body []byte) bool {
	for {
		at := bytes.IndexByte(body, '-')
		if at < 0 || at+len(recipeClass) > len(body) {
			return false
		}
		if at >= 2 && body[at-1]|0x20 == 'h' && body[at+1]|0x20 == 'r' && recipeClassAsWord.Match(body[at-2:at+len(recipeClass)]) {
			return true
		}
		body = body[at+1:]
	}
}

// microformats returns the recipes that the page marks with classes, as the nodes that they would be in JSON-LD.
func (m *microdataReader) microformats() (recipes []*node) {
	for element := range m.root.Descendants() {
		if !slices.Contains(classesOf(element), recipeClass) {
			continue
		}
		found := properties{object(textMember("@type", "Recipe")), map[string]*node{}}
		m.collectClasses(element, found)
		if contentScore(found.item) > 0 {
			recipes = append(recipes, found.item)
		}
	}
	return recipes
}

func (m *microdataReader) collectClasses(parent *html.Node, into properties) {
	for element := range parent.ChildNodes() {
		if element.Type != html.ElementNode || !m.spend(visitCost+len(element.Attr)) {
			continue
		}
		classes := classesOf(element)
		var names []string
		for _, class := range classes {
			name := microformatProperties[class]
			if name != "" && !slices.Contains(names, name) && m.count(1) {
				names = append(names, name)
				into.add(name, textMember("", m.value(element, name)))
			}
		}
		if len(names) == 0 && !slices.ContainsFunc(classes, startsItem) {
			m.collectClasses(element, into)
		}
	}
}
