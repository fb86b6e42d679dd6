package server

import (
	"time"

	"larder/internal/operator"
	"larder/internal/store/usage"
)

// A chart has a bar for each day. It is drawn in SVG, whose attributes need no inline style.
type chart struct {
	Title, Summary string
	// Top is what a bar of full height stands for.
	Top  string
	Bars []bar
}

// A bar is one day's part of a whole. draw gives it its place, in percent of the chart.
type bar struct {
	Date                time.Time
	Label               string
	Part, Whole         int
	X, Y, Width, Height float32
}

func (c chart) From() time.Time { return c.Bars[0].Date }
func (c chart) To() time.Time   { return c.Bars[len(c.Bars)-1].Date }

func draw(title, summary, top string, bars []bar) chart {
	const leastHeight, filled = 1.5, 0.78
	step := 100 / float32(len(bars))
	for i := range bars {
		b := &bars[i]
		b.Height = max(100*float32(b.Part)/float32(max(b.Whole, 1)), leastHeight)
		b.X, b.Y, b.Width = float32(i)*step, 100-b.Height, step*filled
	}
	return chart{title, summary, top, bars}
}

// countChart measures each day against the busiest.
func countChart[Day any](title string, days []Day, of func(Day) (date time.Time, count int)) chart {
	bars, peak, total := make([]bar, len(days)), 0, 0
	for i, day := range days {
		date, count := of(day)
		bars[i], peak, total = bar{Date: date, Label: groupDigits(count), Part: count}, max(peak, count), total+count
	}
	for i := range bars {
		bars[i].Whole = peak
	}
	return draw(title, groupDigits(total), "Busiest day: "+groupDigits(peak), bars)
}

func shareChart(title string, o operator.Overview, of func(usage.Counts) (part, whole int)) chart {
	var bars []bar
	for _, day := range o.Days {
		part, whole := of(day.Counts)
		bars = append(bars, bar{Date: day.Date, Label: percent(part, whole), Part: part, Whole: whole})
	}
	return draw(title, percent(of(o.Total)), "Full height: 100%", bars)
}
