package extract

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// passage is the text of one published step, which may hold several.
type passage struct {
	text, section string
	// title is the step's own name, where that is more than its number or first words.
	title string
}

// readSteps flattens the method, whether it is text, lists, sections or a mixture.
func readSteps(main *node) []recipe.Step {
	passages := withoutSecondCopy(collectPassages(nil, main.get(stepKeys...), ""))
	var steps []recipe.Step
	heading := "" // a section that the text itself opened
	for i, p := range passages {
		opens := i == 0 || passages[i-1].section != p.section
		closes := i == len(passages)-1 || passages[i+1].section != p.section
		if opens {
			heading = ""
		}
		lines := splitPassage(p.text, opens && closes)
		for j, line := range lines {
			if len(steps) > recipe.MaxListLength {
				return steps
			}
			text := withoutNumbering(line.text)
			switch {
			case !hasWords(text) || isLink(text):
			case parse.HeadsSteps(line.heading, text) && (!closes || j < len(lines)-1):
				heading = sectionName(text)
			default:
				steps = append(steps, recipe.Step{Text: text, Section: cmp.Or(heading, p.section, p.title)})
			}
		}
	}
	return steps
}

func collectPassages(passages []passage, property *node, section string) []passage {
	for _, value := range inPosition(slices.Collect(property.values())) {
		if value.kind != objectKind {
			if value.kind == stringKind {
				passages = append(passages, passage{text: value.text, section: section})
			}
			continue
		}
		// In Mealie's own export, the first step of a section has its title.
		section = cmp.Or(sectionName(value.get("title").plain()), section)
		name := value.get("name")
		body := value.get("text", "description", "value")
		parts := cmp.Or(value.get(listKeys...), value.get(stepKeys...))
		switch {
		case parts != nil && value.is("HowToStep") && body != nil:
			passages = append(passages, passage{text: body.raw(), section: section})
		case parts != nil && value.is("HowToStep") && !parts.first().is("HowToStep"):
			// The directions and tips of a step make one action group.
			var texts []string
			for _, part := range collectPassages(nil, parts, "") {
				texts = append(texts, part.text)
			}
			passages = append(passages, passage{strings.Join(texts, "\n"), section, sectionName(name.plain())})
		case parts != nil:
			passages = collectPassages(passages, parts, cmp.Or(sectionName(name.plain()), section))
		case body != nil && (body.kind == listKind || body.kind == objectKind):
			passages = collectPassages(passages, body, section)
		case body != nil && !isOnlyANumber(body.raw()):
			passages = append(passages, passage{body.raw(), section, stepTitle(name.raw(), body.raw())})
		case value.is("HowToSection"):
			// An empty section heads the steps after it.
			if parse.HeadsSteps(true, name.plain()) {
				section = sectionName(name.plain())
				continue
			}
			fallthrough
		default:
			passages = append(passages, passage{text: name.raw(), section: section})
		}
	}
	return passages
}

// inPosition orders a list by its items' positions, if each has one of its own.
func inPosition(items []*node) []*node {
	positions := map[*node]int{}
	taken := map[int]bool{}
	for _, item := range items {
		position := item.get("position")
		if position == nil || taken[count(position)] {
			return items
		}
		positions[item], taken[count(position)] = count(position), true
	}
	slices.SortFunc(items, func(a, b *node) int { return positions[a] - positions[b] })
	return items
}

func stepTitle(name, text string) string {
	if name == "" || name == text {
		return ""
	}
	title := sectionName(plainText(name))
	opening := strings.TrimSuffix(phrase(title), " ") // the name may be cut in the middle of a word
	if !parse.HeadsSteps(true, title) || strings.HasPrefix(phrase(withoutNumbering(plainText(text))), opening) {
		return ""
	}
	return title
}

// sectionName tidies a heading. One that only announces the method names no section.
func sectionName(heading string) string {
	name := strings.TrimRight(withoutNumbering(heading), ":： ")
	if !hasWords(name) || len(name) > maxShortField || parse.AnnouncesMethod(name) {
		return ""
	}
	return name
}

// withoutSecondCopy halves a list that a page gives twice, as for the screen and for print.
func withoutSecondCopy[T comparable](list []T) []T {
	if half := len(list) / 2; half > 0 && slices.Equal(list[:half], list[half:]) {
		return list[:half]
	}
	return list
}
