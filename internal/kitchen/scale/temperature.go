package scale

import (
	"math"
	"slices"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// temperatures returns a step's heats in both scales, each once.
func temperatures(heats []parse.Heat) (found []recipe.Temperature) {
	const mostBetween = 4 // how far off the publisher's own conversion may stand
	heats = slices.Clone(heats)
	// A gas mark beside degrees only repeats them.
	if slices.ContainsFunc(heats, func(h parse.Heat) bool { return !h.Mark }) {
		heats = slices.DeleteFunc(heats, func(h parse.Heat) bool { return h.Mark })
	}
	for len(heats) > 0 {
		first := heats[0]
		both := inBothScales(first)
		heats = heats[1:]
		if i := slices.IndexFunc(heats[:min(len(heats), mostBetween)], func(h parse.Heat) bool { return repeats(h, first) }); i >= 0 {
			if other := int(math.Round(heats[i].Degrees)); first.Scale == language.Celsius {
				both.Fahrenheit = other
			} else {
				both.Celsius = other
			}
			both.Fan = both.Fan || heats[i].Fan
			copy(heats[1:], heats[:i])
			heats = heats[1:]
		}
		if !slices.ContainsFunc(found, func(t recipe.Temperature) bool { return t.Celsius == both.Celsius && t.Fan == both.Fan }) {
			found = append(found, both)
		}
	}
	return found
}

// repeats finds the publisher's own conversion: the 180°C of "350°F (180°C)".
func repeats(h, first parse.Heat) bool {
	const mostApart = 12
	return h.Scale != first.Scale && math.Abs(h.Celsius()-first.Celsius()) <= mostApart && (h.Fan || !first.Fan)
}

// inBothScales converts exactly, except that a mark on one oven's dial gives a mark on the other's.
func inBothScales(h parse.Heat) recipe.Temperature {
	const boiling = 100
	celsius := h.Celsius()
	fahrenheit := celsius*1.8 + 32
	switch {
	case celsius <= boiling || !h.Oven:
	case h.Scale == language.Celsius && isWhole(h.Degrees/10):
		fahrenheit = math.Round(fahrenheit/25) * 25
	case h.Scale == language.Fahrenheit && isWhole(h.Degrees/25):
		celsius = math.Round(celsius/10+1e-9) * 10
	}
	return recipe.Temperature{Celsius: int(math.Round(celsius)), Fahrenheit: int(math.Round(fahrenheit)), Fan: h.Fan}
}
