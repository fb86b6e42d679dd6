package server

// bar is measured in percent of its chart. Charts are drawn in SVG, whose attributes need no inline style.
type bar struct{ X, Y, Width, Height float32 }

// barAt places the bar with this index among count, as high as part is of whole.
func barAt(index, count, part, whole int) bar {
	const leastHeight, filled = 1.5, 0.78
	step, height := 100/float32(count), max(100*float32(part)/float32(max(whole, 1)), leastHeight)
	return bar{X: float32(index) * step, Y: 100 - height, Width: step * filled, Height: height}
}
