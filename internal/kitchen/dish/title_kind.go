package dish

import (
	"cmp"
	"strings"

	"larder/internal/kitchen/food"
)

// titleSays is what a title tells of a recipe's courses and cuisines.
type titleSays struct {
	// kind is nil when the title names none.
	kind     *dishKind
	adds     Courses
	cuisines Cuisines
	// region holds the cuisines that a wide word such as "Asian" leaves open.
	region Cuisines
}

var titleBreaks = strings.NewReplacer(" - ", ":", " w/", " with ", "&", " and ", "+", " and ")

func (rules *courseRules) readTitle(title, language string) (says titleSays) {
	languages := rules.wordsFor(language)
	var overriding *dishKind
	// Each part may name the dish anew: "Pasta e Fagioli (Bean Soup)".
	isBreak := func(r rune) bool { return strings.ContainsRune(":;|()[]–—", r) }
	for part := range strings.FieldsFuncSeq(titleBreaks.Replace(clip(title, maxTitleBytes)), isBreak) {
		words := food.Words(part)
		if kind := headOf(words, languages); says.kind == nil || says.kind.ofFood && kind != nil && !kind.ofFood {
			says.kind = kind
		}
		for _, w := range languages {
			for kind := range w.overriding.in(words) {
				overriding = kind
			}
			for courses := range w.adding.in(words) {
				says.adds = courses
			}
			for cuisines := range w.origins.in(words) {
				if sizeOf(cuisines) > 1 {
					says.region = cuisines
				} else {
					says.cuisines |= cuisines
				}
			}
		}
	}
	says.kind = cmp.Or(overriding, says.kind)
	return says
}

// headOf returns the kind that the words name. English ends on what a dish is
// ("chocolate cake smoothie"), and what follows "with" is only served beside it.
func headOf(words []string, languages []*courseWords) (head *dishKind) {
	listed := false
	for i := 0; i < len(words); {
		kind, length := longestHead(words[i:], languages)
		joins, _ := languages[0].joiners.at(words[i:])
		switch {
		case kind == nil && (joins == joinsSide && i > 0 || joins == mayJoinSide && head != nil):
			return head
		case kind != nil && languages[0].headFirst:
			return kind
		case kind != nil && (head == nil || !listed): // "beef tips and gravy" is no gravy
			head = kind
		}
		listed, i = joins == joinsList, i+max(length, 1)
	}
	return head
}

func longestHead(words []string, languages []*courseWords) (head *dishKind, length int) {
	for _, w := range languages {
		if kind, n := w.headAt(words); n > length {
			head, length = kind, n
		}
	}
	return head, length
}
