package ingredient

import "strings"

// class is a set of the parts that a word can play.
type class uint64

const (
	article class = 1 << iota
	numeral
	fractionWord
	dozen
	and
	or
	plus
	upTo
	times
	of
	roughly
	unspecific
	size
	preparation
	manner
	descriptor
	comment
	purpose
	fruitPart
	unitAfterName
	cutByLength
	separator
	optional
	condition
	wish
	filler
	extra
	between
	form
	generic
	everything
	label
	verb
	qualifier
	determiner
	startsFixedName
)

// meaning is all that is known of one word.
type meaning struct {
	class     class
	worth     float64 // of a number word
	seconds   float64 // of a unit of time
	unit      unit
	longUnits []longUnit
}

var wordClasses = map[class]string{
	article: `a an another`,
	dozen:   `dozen`,
	and:     `and n und et y e en og och`,
	or:      `or oder ou o eller`,
	plus:    `plus`,
	upTo:    `to bis à a tot til till até`,
	times:   `x`,
	of:      `of de di du des`,
	between: `between zwischen entre tussen`,
	roughly: `about approx approximately around roughly ca circa etwa environ ongeveer plm`,
	// After "a", these mean that there is no number.
	unspecific: `few couple little bit some several selection mixture mix variety touch combination assortment lot`,
	size: `large lg lrg medium med small sm big little tiny miniature huge jumbo size sized thumb thick thin thickish plump scant heaped
		heaping level rounded generous good`,
	preparation: `chopped minced diced sliced grated shredded crushed cubed peeled melted softened beaten sifted packed squeezed
		trimmed torn slivered julienned mashed crumbled snipped cooked toasted cracked milled halved quartered cored seeded deseeded
		drained rinsed washed chilled cooled warmed thawed defrosted shaved zested juiced whisked scrubbed deveined divided
		separated smashed pressed stemmed hulled cleaned soaked dissolved shelled boned shaken`,
	manner: `finely roughly coarsely thinly thickly freshly lightly firmly loosely tightly well very fully slightly gently evenly
		crosswise lengthwise lengthways diagonally`,
	// Words that describe a food and never name one.
	descriptor: `fresh dried dry frozen canned tinned raw ripe whole ground boneless skinless bone skin in on unsalted salted sweet
		unsweetened sweetened hot cold warm cool lukewarm boiling soft hard firm fine coarse light dark heavy plain pure organic
		natural extra virgin free range all purpose low reduced full fat sodium quality best red green yellow white black brown
		golden baby young lean smoked roasted pitted blanched uncooked unpeeled unbleached granulated powdered kosher mild spicy
		baking cooking mixed room temperature homemade store bought prepared ready made style your favorite favourite flat long
		short crusty stale thawed regular instant neutral other more any cut boiled each active center centre creamy smooth sharp`,
	// Words that end a name and begin a comment on it.
	comment: `for to plus such preferably ideally like as at if from with without about approx approximately cut see eg i we
		optional optionally depending between which that per into para pour für zum voor til nach naar`,
	purpose:       `for to as`,
	fruitPart:     `juice zest rind peel seeds leaves stems needles kernels`,
	label:         `garnish garnishes topping toppings`,
	unitAfterName: `clove cloves stalk stalks rib ribs sprig sprigs bulb bulbs head heads branch branches slice slices rasher rashers`,
	cutByLength:   `piece pieces knob nub chunk length root stick branch ginger galangal turmeric cinnamon ingwer gember gingembre`,
	optional:      `optional optionally opt opcional optionnel facultatif facultative facoltativo optioneel valfritt valgfritt`,
	condition:     `if when`,
	wish:          `desired liked wanted wished like wish want desire fancy available have using`,
	// Words that can stand beside "optional" or "if desired" without being what it is said of.
	filler:     `totally mostly completely entirely strictly but this these is are its it them you youd youre so only some any one`,
	extra:      `more extra additional further full good final weitere`,
	determiner: `the together your them it`,
	// The last word of a name that a step may leave out: "chicken" for chicken thighs.
	form: `breast breasts thigh thighs leg legs wing wings drumsticks fillet fillets filet filets steak steaks chop chops loin
		tenderloin shoulder roast chuck mince meat leaf leaves seed seeds pod pods flakes powder extract essence paste juice zest cheese
		pasta noodles lettuce florets halves pieces chunks wedges chips root kernels beans nuts pepper peppers mushrooms
		spears sheets cubes stick sticks clove cloves sprig sprigs stalk stalks slices strips rashers yolk yolks whites crumbs`,
	// Last words that steps use for other things: "the sauce" is seldom the soy sauce.
	generic:    `sauce mix blend seasoning dressing sheet sheets pieces slices chunks halves cubes strips wedges stick sticks`,
	everything: `all remaining other rest`,
	// Foods that are also something to do: "cream the butter".
	verb: `cream mix roast chop dice slice spread roll wrap top rub stock water batter coat fillet`,
	// What follows these only qualifies the food before it: "farinha de trigo".
	qualifier: `de di da do du des del in on mit met med con com avec van em`,
}

// Words with a rule of their own.
var (
	stemOfCelery      = stem([]byte("celery"))
	stemOfCouple      = stem([]byte("couple"))
	stemOfEach        = stem([]byte("each"))
	stemOfGround      = stem([]byte("ground"))
	stemOfIngredients = stem([]byte("ingredients"))
	stemOfQuality     = stem([]byte("quality"))
	stemOfUp          = stem([]byte("up"))
	stemOfUsing       = stem([]byte("using"))
)

var numberWords = map[string]float64{
	"a": 1, "an": 1, "another": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
	"nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
	"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60,
	"seventy": 70, "eighty": 80, "ninety": 90, "eine": 1, "zwei": 2, "drei": 3, "une": 1, "deux": 2, "trois": 3, "una": 1,
	"uma": 1, "tres": 3, "três": 3, "twee": 2, "drie": 3, "un": 1, "um": 1, "due": 2, "dois": 2, "duas": 2,
	"fünf": 5, "cinq": 5, "cinco": 5, "cinque": 5, "vijf": 5, "zehn": 10, "dix": 10, "diez": 10, "dez": 10, "dieci": 10, "tien": 10,
	"half": 1. / 2, "halbe": 1. / 2, "demi": 1. / 2, "demie": 1. / 2, "mezza": 1. / 2, "meia": 1. / 2, "media": 1. / 2, "third": 1. / 3, "thirds": 1. / 3,
	"quarter": 1. / 4, "quarters": 1. / 4,
}

var timeWords = map[float64]string{
	1: `second seconds sec secs s sek sekunde sekunden sekunder seconde secondes seconden secondi segundo segundos sekund saniye секунд 秒`,
	60: `minute minutes min mins mn minuten minuut minuutjes minuto minutos minuti minuter minutter minut minuty minút minuta minutach
		minutt perc percig dakika мин минут минуты минуту 分 分間`,
	3600: `hour hours hr hrs h std stunde stunden heure heures hora horas ora ore uur uren timme timmar godzina godziny godzin
		hodina hodiny hodinu óra órát saat час часа часов 時間`,
}

// fixedNames begin with what looks like a number, a unit or a preparation, yet is part of the food's name.
var fixedNames = map[string]string{
	"minced":  "beef pork lamb chicken turkey veal meat steak venison",
	"crushed": "tomatoes red chilli chile pineapple ice",
	"toasted": "sesame", "shredded": "coconut wheat suet", "cracked": "wheat",
	"rib": "eye roast steak chop", "strip": "steak loin", "cube": "steak", "pot": "roast", "pound": "cake", "gram": "flour",
	"stem": "ginger", "leaf": "lettuce gelatine", "bottle": "gourd", "link": "sausage",
	"five": "spice", "seven": "spice", "four": "cheese", "medium": "grain dry curry", "little": "gem", "thin": "mint",
}

var (
	unknown      meaning
	lexicon      = buildLexicon()
	markMeanings = buildMarkMeanings()
	fixedPairs   = buildFixedPairs()
)

func buildLexicon() map[string]*meaning {
	words := map[string]*meaning{}
	entry := func(word string) *meaning {
		if words[word] == nil {
			words[word] = &meaning{}
		}
		return words[word]
	}
	for c, list := range wordClasses {
		for word := range strings.FieldsSeq(list) {
			entry(word).class |= c
		}
	}
	for word, worth := range numberWords {
		m := entry(word)
		if m.worth = worth; worth < 1 {
			m.class |= fractionWord
		} else if m.class&article == 0 {
			m.class |= numeral
		}
	}
	for seconds, list := range timeWords {
		for word := range strings.FieldsSeq(list) {
			entry(word).seconds = seconds
		}
	}
	for word := range fixedNames {
		entry(word).class |= startsFixedName
	}
	addUnits(entry)
	return words
}

func buildMarkMeanings() (marks [128]*meaning) {
	for i := range marks {
		marks[i] = &unknown
	}
	for _, m := range ",;:()-=|.!" {
		marks[m] = &meaning{class: separator}
	}
	marks['&'], marks['+'], marks['x'], marks['"'] = lexicon["and"], lexicon["plus"], lexicon["x"], lexicon["inch"]
	marks['~'] = &meaning{class: roughly}
	return marks
}

func buildFixedPairs() map[[2]uint32]bool {
	pairs := map[[2]uint32]bool{}
	for first, list := range fixedNames {
		for second := range strings.FieldsSeq(list) {
			pairs[[2]uint32{stem([]byte(first)), stem([]byte(second))}] = true
		}
	}
	return pairs
}

// isFixedName reports whether one of fixedNames begins at i.
func (ts *tokens) isFixedName(i int) bool {
	t := ts.at(i)
	return t.is(startsFixedName) && fixedPairs[[2]uint32{t.stem, ts.at(ts.skip(i+1, '-')).stem}]
}
