package language

// Class is a set of the parts that a word can play. The English files say what each is for.
type Class uint64

// The classes. Most are filled by one list of classLists.
const (
	Article Class = 1 << iota
	Numeral
	FractionWord
	Dozen
	Couple
	Ordinal
	And
	Or
	Plus
	Up
	UpTo
	Times
	Of
	Each
	Between
	Roughly
	NoNumber
	Size
	Preparation
	Ground
	Manner
	Adjective
	Comment
	Aim
	FruitPart
	UnitAfterName
	UnitFirst
	CutByLength
	FixedName
	Separator
	Optional
	Condition
	Wish
	Using
	SmallWord
	Extra
	Comparison
	Form
	Generic
	Everything
	Ingredients
	LineLabel
	Verb
	Qualifier
	Determiner
	TitleOpener
	Denial
	Ignored
	Elided
	ShortPart
	startsPair
)

const (
	// Describing is every class of word that can stand before a food without naming one.
	Describing = Adjective | Preparation | Manner | Size
	// nounClasses are those that a word keeps in the plural: "whites" are not white.
	nounClasses   = FruitPart | UnitAfterName | CutByLength | Form | Generic | Ingredients | LineLabel | Dozen | startsPair
	numberClasses = Article | Numeral | FractionWord
)

var classLists = map[string]Class{
	"articles": Article, "dozen": Dozen, "couple": Couple, "ordinal endings": Ordinal, "and": And, "or": Or, "plus": Plus,
	"up": Up, "up to": UpTo, "times": Times, "of": Of, "each": Each, "between": Between, "roughly": Roughly,
	"no number": NoNumber, "sizes": Size, "preparation": Preparation, "ground": Ground, "manner": Manner,
	"adjectives": Adjective, "comments": Comment, "aims": Aim, "fruit parts": FruitPart,
	"units after the name": UnitAfterName, "units before the number": UnitFirst, "cut by length": CutByLength,
	"fixed names": FixedName, "optional": Optional, "conditions": Condition, "wishes": Wish, "using": Using,
	"small words": SmallWord, "extra": Extra, "comparisons": Comparison, "forms": Form, "generic": Generic,
	"everything": Everything, "ingredients": Ingredients, "line labels": LineLabel, "verbs": Verb,
	"qualifiers": Qualifier, "determiners": Determiner, "title openers": TitleOpener, "denials": Denial,
	"ignored": Ignored, "elisions": Elided, "short compound parts": ShortPart,
}

// ruleLists are read by this package, each in a way of its own.
var ruleLists = []string{
	"language", "accents", "letters", "plurals", "adjective endings", "participle endings", "adverb endings",
	"compound links", "spellings", "numbers", "durations", "unit table", "units", "units that run on",
	"unit names", "written plurals", "written adjectives", "phrases", "cues", "countries", "country words", "time starts",
}

// otherLists are read by other packages, through Rows.
var otherLists = []string{
	"pasted", "foods", "dishes", "everyday dishes", "searches", "titles", "signs", "describing", "measures", "before a food", "parts", "ordinary", "labels", "equipment",
	"second food", "remarks", "swaps", "purposes",
	"notes", "shop talk", "sides", "not in the dish", "suggestions", "examples", "colors", "vessels", "leftovers",
	"imitations", "stand-ins", "companions", "other senses", "back to the dish", "harmless first parts", "harmless last parts", "allergens", "followers",
	"shop brands", "pack words", "receipt words", "product names", "not food", "none left",
	"heading openings", "step labels", "method titles", "yield openings",
	"advice openings", "change openings", "made above", "made below", "dough names", "never food",
	"appliances", "queries", "food groups", "observances",
}
