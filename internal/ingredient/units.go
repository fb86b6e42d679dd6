package ingredient

import "strings"

type unitKind uint8

const (
	noUnit   unitKind = iota
	volume            // base: millilitres
	weight            // base: grams
	length            // an amount of ginger, but the size of a pie crust
	packaged          // has a size of its own, which scaling leaves alone
	counted
	vague // "a pinch" is no number
)

type unit struct {
	name string
	kind unitKind
	base float64
}

func (u *unit) measures() bool { return u.kind == volume || u.kind == weight }

const (
	teaspoon = 4.92892159375
	ounce    = 28.349523125
)

var tablespoon = unit{"tbsp", volume, 3 * teaspoon}

// measureSpellings joins the words of a longer spelling with underscores.
var measureSpellings = map[unit]string{
	{"tsp", volume, teaspoon}: `tsp tsps teaspoon teaspoons teaspoonful teaspoonfuls teasp tspn t ts tl teel teelöffel theelepel
		theelepels tsk tesked cucharadita cucharaditas cdta cucchiaino cucchiaini łyżeczka łyżeczki teáskanál čl ч_л
		colher_chá colheres_chá colher_de_chá colheres_de_chá cuillère_à_café cuillères_à_café c_à_café c_à_c càc tatlı_kaşığı`,
	tablespoon: `tbsp tbsps tbs tb tbl tbls tblsp tblsps tablespoon tablespoons tablespoonful tablespoonfuls el essl esslöffel
		eetlepel eetlepels msk matsked ss spsk cucharada cucharadas cda cdas cucchiaio cucchiai łyżka łyżki evőkanál ek pl ст_л
		colher_sopa colheres_sopa colher_de_sopa colheres_de_sopa cuillère_à_soupe cuillères_à_soupe c_à_soupe c_à_s càs yemek_kaşığı`,
	{"cup", volume, 48 * teaspoon}:     `cup cups c cupful cupfuls taza tazas tasse tasses tassen xícara xícaras xícara_chá xícaras_chá xícara_de_chá xícaras_de_chá`,
	{"fl oz", volume, 6 * teaspoon}:    `floz fl_oz fl_ounce fl_ounces fluid_oz fluid_ounce fluid_ounces`,
	{"pint", volume, 96 * teaspoon}:    `pint pints pt pts`,
	{"quart", volume, 192 * teaspoon}:  `quart quarts qt qts`,
	{"gallon", volume, 768 * teaspoon}: `gallon gallons gal`,
	{"ml", volume, 1}:                  `ml mls cc milliliter milliliters millilitre millilitres мл`,
	{"cl", volume, 10}:                 `cl centiliter centiliters centilitre centilitres`,
	{"dl", volume, 100}:                `dl deciliter deciliters decilitre decilitres`,
	{"l", volume, 1000}:                `l lt ltr liter liters litre litres litro litros litri л`,
	{"mg", weight, 0.001}:              `mg milligram milligrams`,
	{"g", weight, 1}:                   `g gr grs gm gms gram grams gramme grammes gramm gramos gramas grammi г гр`,
	{"dag", weight, 10}:                `dag dkg`,
	{"kg", weight, 1000}:               `kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes кг`,
	{"oz", weight, ounce}:              `oz ozs ounce ounces`,
	{"lb", weight, 16 * ounce}:         `lb lbs pound pounds`,
	{"inch", length, 0}:                `inch inches in`,
	{"cm", length, 0}:                  `cm centimeter centimeters centimetre centimetres`,
	{"mm", length, 0}:                  `mm`,
}

// otherUnits lists each unit's name and other spellings. A regular plural is implied.
var otherUnits = map[unitKind]string{
	packaged: `can/dose/dosen/lata/blik/boîte tin jar bottle/flasche box/boxes bag carton container tub tube pot punnet block brick
		package/pkg/pck/päckchen/packung/pacote/paquete pack/pk/pak packet/pkt sachet/sobre/zakje/bustina envelope pouch/pouches`,
	counted: `clove/zehe/zehen/teentje/gousse/diente/dente/spicchio/spicchi/fedd/klyfta/klyftor sprig/takje/zweig/zweige/brin
		bunch/bunches/bund/bosje/botte/manojo/maço slice/scheibe/scheiben/tranche/plakje/skivor/fatia/fette head bulb rib ear
		piece/pc/stück/stk/stuk/ks/db/adet/unidade/unité/шт stalk/stange/stangen/stengel stick sheet leaf/leaves rasher strip
		loaf/loaves rack branch/branches stem spear scoop ball cube chunk wedge square bar glass/glasses shot recipe batch/batches
		portion serving strand bundle link spoon/spoonful/colher/colheres dessertspoon/dsp`,
	vague: `pinch/pinches/prise/prisen/pincée/pizca/pitada/pizzico/snufje/snuifje/msp/krm dash/dashes/spritzer drop knob nub
		handful/handvoll/poignée splash/splashes/scheutje/schuss drizzle sprinkle/sprinkling squeeze glug dollop grating/grates`,
}

// longUnit is the rest of a spelling of several words.
type longUnit struct {
	stems []uint32
	unit  unit
}

func addUnits(entry func(string) *meaning) {
	for u, spellings := range measureSpellings {
		for spelling := range strings.FieldsSeq(spellings) {
			words := strings.Split(spelling, "_")
			m := entry(words[0])
			if len(words) == 1 {
				m.unit = u
				continue
			}
			long := longUnit{unit: u}
			for _, w := range words[1:] {
				long.stems = append(long.stems, stem([]byte(w)))
			}
			m.longUnits = append(m.longUnits, long)
		}
	}
	for kind, list := range otherUnits {
		for group := range strings.FieldsSeq(list) {
			spellings := strings.Split(group, "/")
			for _, spelling := range spellings {
				entry(spelling).unit = unit{name: spellings[0], kind: kind}
				entry(spelling + "s").unit = unit{name: spellings[0], kind: kind}
			}
		}
	}
}

// unitAt reads a unit with its full stop or "(s)". The unit is never nil.
func (ts *tokens) unitAt(i int) (*unit, int) {
	t := ts.at(i)
	u, next := &t.unit, i+1
	for k := range t.longUnits {
		if end := ts.matchWords(i+1, t.longUnits[k].stems); end > next {
			u, next = &t.longUnits[k].unit, end
		}
	}
	// A hyphen makes another word of it: "T-bone", "head-on".
	if u.kind == noUnit || ts.isFixedName(i) || ts.hyphen(next) && ts.at(next+1).kind == word && ts.at(next+1).unit.kind == noUnit && !ts.at(next+1).is(size) {
		return &unknown.unit, i
	}
	if next == i+1 && ts.text[t.from:t.to] == "T" {
		u = &tablespoon
	}
	if ending := ts.at(next + 1); ts.at(next).mark == '(' && ending.kind == word && ending.to-ending.from <= 2 && ts.at(next+2).mark == ')' {
		next += 3
	}
	return u, ts.skip(next, '.')
}

// matchWords reads the given words, as in "c. à soupe" and "colher (sopa)". It returns 0 if they differ.
func (ts *tokens) matchWords(i int, stems []uint32) int {
	i = ts.skip(i, '.')
	bracketed := ts.at(i).mark == '('
	for _, want := range stems {
		if i = ts.skip(ts.skip(i, '.'), '('); ts.at(i).stem != want {
			return 0
		}
		i++
	}
	if bracketed {
		return ts.skip(i, ')')
	}
	return i
}
