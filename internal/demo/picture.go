package demo

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
)

// A picture describes a dish seen from above: a vessel on a cloth, a base that
// fills it, and layers of small shapes.
type picture struct {
	Vessel string  `json:"vessel"`
	Cloth  string  `json:"cloth"`
	Base   string  `json:"base"`
	Layers []layer `json:"layers"`
}

type layer struct {
	Shape string `json:"shape"`
	Color string `json:"color"`
	Count int    `json:"count"`
}

// foodRadius is how far from the centre a vessel's food reaches.
const foodRadius = 150

// vessels are drawn around the origin. The element with class "base" takes the base colour.
var vessels = map[string]string{
	"plate": `<circle cx="8" cy="12" r="208" opacity=".14"/><circle r="206" fill="#fffdf8"/><circle r="194" fill="none" stroke="#d9d2c4" stroke-width="2"/><circle r="168" fill="#f4efe4"/><path class="base" d="M-140-10C-150-90-70-146 4-138S146-90 140-4 96 140 6 140-132 80-140-10Z"/>`,
	"bowl":  `<circle cx="10" cy="16" r="198" opacity=".18"/><circle r="196" fill="#35566b"/><circle r="186" fill="#fffdf8"/><circle r="172" fill="#e9e2d3"/><circle class="base" r="160"/>`,
	"pan":   `<circle cx="10" cy="14" r="196" opacity=".2"/><rect x="170" y="-22" width="210" height="44" rx="22" fill="#2a2a2e" transform="rotate(24)"/><circle r="194" fill="#2a2a2e"/><circle r="180" fill="#414147"/><circle class="base" r="166"/>`,
	"dish":  `<rect x="-212" y="-168" width="440" height="360" rx="64" opacity=".16"/><rect x="-250" y="-60" width="500" height="120" rx="28" fill="#ece5d6"/><rect x="-220" y="-180" width="440" height="360" rx="64" fill="#fffdf8"/><rect class="base" x="-198" y="-158" width="396" height="316" rx="46"/>`,
	"board": `<rect x="-222" y="-174" width="460" height="372" rx="36" opacity=".16"/><rect x="-230" y="-186" width="460" height="372" rx="36" fill="#c99a62"/><path d="M-230-110H230M-230-30H230M-230 50H230M-230 125H230" stroke="#b98850" stroke-width="3"/><rect class="base" x="-180" y="-158" width="360" height="316" rx="6" transform="rotate(-4)"/>`,
}

// A shape is drawn around the origin in its layer's colour.
type shape struct {
	radius float64
	svg    string
}

var shapes = map[string]shape{
	"fleck":   {6, `<rect x="-4" y="-2" width="8" height="4" rx="2"/>`},
	"grain":   {8, `<ellipse rx="9" ry="3.5"/>`},
	"dot":     {10, `<circle r="9"/><circle cx="-3" cy="-3" r="2.5" fill="#fff" opacity=".4"/>`},
	"bean":    {14, `<path d="M-13 0C-13-11 13-11 13 0 13 9 5 5 0 5S-13 9-13 0Z"/>`},
	"cube":    {18, `<rect x="-13" y="-13" width="26" height="26" rx="6"/><rect x="-9" y="-9" width="12" height="5" rx="2.5" fill="#fff" opacity=".3"/>`},
	"chunk":   {30, `<path d="M-26-10Q-22-26 0-24T27-6Q30 16 8 22T-24 12Z" stroke="#000" stroke-opacity=".12" stroke-width="2"/><path d="M-14-10Q-2-17 12-10" fill="none" stroke="#fff" stroke-opacity=".35" stroke-width="4" stroke-linecap="round"/>`},
	"leaf":    {24, `<path d="M-24 0Q0-24 24 0Q0 24-24 0Z"/><path d="M-20 0H16" stroke="#fff" stroke-opacity=".35" stroke-width="2"/>`},
	"stick":   {32, `<rect x="-32" y="-6" width="64" height="12" rx="6" stroke="#000" stroke-opacity=".1"/>`},
	"round":   {26, `<circle r="24"/><circle r="17" fill="#fff" opacity=".35"/><path d="M0-8v-3M7 4l3 2M-7 4l-3 2" stroke="#fff" stroke-width="3" stroke-linecap="round"/>`},
	"ring":    {22, `<circle r="18" fill="none" stroke="currentColor" stroke-width="5"/>`},
	"curl":    {22, `<path d="M-16 6A16 16 0 1 1 8 14" fill="none" stroke="currentColor" stroke-width="13" stroke-linecap="round"/>`},
	"floret":  {28, `<rect x="-5" width="10" height="26" rx="4" fill="#a9c97a"/><circle cx="-13" r="13"/><circle cx="13" r="13"/><circle cy="-12" r="14"/>`},
	"strand":  {50, `<g fill="none" stroke-linecap="round"><path d="M-52 8C-34-40 8-34 16-6S44 26 54-4" stroke="#000" stroke-opacity=".14" stroke-width="10"/><path d="M-52 8C-34-40 8-34 16-6S44 26 54-4" stroke="currentColor" stroke-width="7"/></g>`},
	"egg":     {48, `<path d="M-44-4C-46-34-14-44 8-40S48-18 44 8 14 44-10 40-42 20-44-4Z" fill="#fffdf6"/><circle r="18"/><circle cx="-6" cy="-6" r="4" fill="#fff" opacity=".5"/>`},
	"disc":    {56, `<circle cy="4" r="54" opacity=".14" fill="#000"/><circle r="54"/><circle r="44" fill="#7a3f10" opacity=".2"/>`},
	"slab":    {72, `<path d="M-52 54V-18C-72-64 72-64 52-18V54Z" stroke="#8a5424" stroke-width="8" stroke-linejoin="round"/>`},
	"wedge":   {70, `<path d="M-56 42H56L0-62Z" stroke="#b5772f" stroke-width="5" stroke-linejoin="round"/><path d="M-26 24H26M-14 2H14" stroke="#8a5424" stroke-opacity=".5" stroke-width="5" stroke-linecap="round"/>`},
	"fillet":  {76, `<rect x="-74" y="-34" width="148" height="68" rx="24" stroke="#000" stroke-opacity=".12" stroke-width="3"/><path d="M-44-24q14 24 0 48M-14-24q14 24 0 48M16-24q14 24 0 48M44-24q14 24 0 48" fill="none" stroke="#fff" stroke-opacity=".4" stroke-width="4"/>`},
	"fold":    {130, `<path d="M-140 50A140 130 0 0 1 140 50Q0 84-140 50Z" stroke="#d9a032" stroke-width="5" stroke-linejoin="round"/>`},
	"stack":   {120, `<g stroke="#f3d596" stroke-width="8"><circle cx="14" cy="16" r="112"/><circle cx="-10" cy="6" r="110"/><circle cy="-8" r="106"/></g>`},
	"sausage": {62, `<path d="M-56 4Q0-18 56 4" fill="none" stroke="currentColor" stroke-width="32" stroke-linecap="round"/><path d="M-40-7Q0-20 40-7" fill="none" stroke="#fff" stroke-opacity=".25" stroke-width="5" stroke-linecap="round"/>`},
	"swirl":   {80, `<path d="M0 0C18-14 34 12 12 28S-44 20-40-14 20-66 56-34 70 50 20 70" fill="none" stroke="currentColor" stroke-width="9" stroke-linecap="round"/>`},
}

// draw returns the picture as SVG. The same seed gives the same arrangement.
func (p picture) draw(seed string) ([]byte, error) {
	vessel, ok := vessels[p.Vessel]
	if !ok {
		return nil, fmt.Errorf("no vessel is called %q", p.Vessel)
	}
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480" viewBox="-320 -240 640 480">`+
		`<style>.base{fill:%s}</style><rect x="-320" y="-240" width="640" height="480" fill="%s"/>`+
		`<path d="M-280-240V240M-250-240V240M250-240V240M280-240V240M-320-205H320M-320 205H320" stroke="#fff" stroke-opacity=".3" stroke-width="12"/>%s`,
		p.Base, p.Cloth, vessel)
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(seed))), 0))
	for i, l := range p.Layers {
		s, ok := shapes[l.Shape]
		if !ok {
			return nil, fmt.Errorf("no shape is called %q", l.Shape)
		}
		fmt.Fprintf(&svg, `<defs><g id="l%d" fill="%[2]s" color="%[2]s">%s</g></defs>`, i, l.Color, s.svg)
		start := random.Float64() * 2 * math.Pi
		for n := range l.Count {
			x, y := place(n, l.Count, start, foodRadius-s.radius)
			fmt.Fprintf(&svg, `<use href="#l%d" transform="translate(%.0f %.0f) rotate(%d)"/>`, i, x, y, random.IntN(360))
		}
	}
	svg.WriteString("</svg>")
	return svg.Bytes(), nil
}

// place spreads count pieces evenly within reach of the centre: one in the
// middle, a few in a ring, and many like the seeds of a sunflower.
func place(n, count int, start, reach float64) (x, y float64) {
	const goldenAngle, mostInRing = 2.39996, 5
	distance, angle := reach*math.Sqrt((float64(n)+0.5)/float64(count)), float64(n)*goldenAngle
	if count == 1 {
		distance = 0
	} else if count <= mostInRing {
		distance, angle = reach*0.85, 2*math.Pi*float64(n)/float64(count)
	}
	return distance * math.Cos(start+angle), distance * math.Sin(start+angle)
}
