package server

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"larder/internal/operator"
	"larder/internal/store/usage"
)

func (s *server) overviewRoute() {
	route(s, operatorOperation("get-overview", http.MethodGet, "overview", "See what is held and from where, what it costs, and what finds nothing"),
		func(ctx context.Context, _ *struct{}) (*reply[operator.Overview], error) {
			return replyWith(s.Operator.Overview(ctx))
		})
}

type overviewView struct {
	operator.Overview
	// Filled and NothingToBuy are the shares, as text.
	Filled, NothingToBuy         string
	Charts                       []dailyChart
	SiteRows, Languages, Courses []groupRow
}

// dailyChart has a bar for each day.
type dailyChart struct {
	Title, Summary string
	From, To       time.Time
	// Top is what a bar of full height stands for.
	Top  string
	Bars []dayBar
}

type dayBar struct {
	Date  time.Time
	Label string
	bar
	Empty bool
}

type groupRow struct {
	operator.Group
	// Percent is the group's size beside the largest.
	Percent int
}

func (p *htmlPages) overviewPage(c *gin.Context) {
	o, err := p.Operator.Overview(c.Request.Context())
	if err != nil {
		p.showError(c, err)
		return
	}
	showPage(p, c, http.StatusOK, "overview.html", overviewView{
		Overview: o, Filled: percent(o.Total.PlacesFilled, o.Total.Places), NothingToBuy: percent(o.Total.NothingToBuy, o.Total.Cards),
		SiteRows: rowsOf(o.BySite), Languages: rowsOf(o.ByLanguage), Courses: rowsOf(o.ByCourse),
		Charts: []dailyChart{
			shareChart("Places filled", o, func(c usage.Counts) (int, int) { return c.PlacesFilled, c.Places }),
			shareChart("Cards with nothing to buy", o, func(c usage.Counts) (int, int) { return c.NothingToBuy, c.Cards }),
			countChart("Searches", o, func(c usage.Counts) int { return c.Searches }),
			countChart("Paid calls", o, func(c usage.Counts) int { return c.PaidCalls }),
			countChart("Pages fetched", o, func(c usage.Counts) int { return c.Pages }),
		},
	})
}

func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return strconv.Itoa(100*part/whole) + "%"
}

func rowsOf(largestFirst []operator.Group) (rows []groupRow) {
	for _, group := range largestFirst {
		rows = append(rows, groupRow{group, max(100*group.Copies/largestFirst[0].Copies, 1)})
	}
	return rows
}

func countChart(title string, o operator.Overview, of func(usage.Counts) int) dailyChart {
	peak := 0
	for _, day := range o.Days {
		peak = max(peak, of(day.Counts))
	}
	chart := chartOfDays(o.Days, func(c usage.Counts) (part, whole int, label string) { return of(c), peak, groupDigits(of(c)) })
	chart.Title, chart.Summary, chart.Top = title, groupDigits(of(o.Total)), "Busiest day: "+groupDigits(peak)
	return chart
}

func shareChart(title string, o operator.Overview, of func(usage.Counts) (part, whole int)) dailyChart {
	chart := chartOfDays(o.Days, func(c usage.Counts) (part, whole int, label string) {
		part, whole = of(c)
		return part, whole, percent(part, whole)
	})
	chart.Title, chart.Summary, chart.Top = title, percent(of(o.Total)), "Full height: 100%"
	return chart
}

func chartOfDays(days []operator.DayCounts, measure func(usage.Counts) (part, whole int, label string)) dailyChart {
	chart := dailyChart{From: days[0].Date, To: days[len(days)-1].Date}
	for i, day := range days {
		part, whole, label := measure(day.Counts)
		chart.Bars = append(chart.Bars, dayBar{Date: day.Date, Label: label, Empty: part == 0, bar: barAt(i, len(days), part, whole)})
	}
	return chart
}
