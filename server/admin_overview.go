package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"larder/internal/operator"
	"larder/internal/store/usage"
)

type overviewView struct {
	operator.Overview
	// Filled and NothingToBuy are the shares, as text.
	Filled, NothingToBuy         string
	Charts                       []chart
	SiteRows, Languages, Courses []groupRow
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
		Charts: []chart{
			shareChart("Places filled", o, func(c usage.Counts) (int, int) { return c.PlacesFilled, c.Places }),
			shareChart("Cards with nothing to buy", o, func(c usage.Counts) (int, int) { return c.NothingToBuy, c.Cards }),
			countChart("Searches", o.Days, func(d operator.DayCounts) (time.Time, int) { return d.Date, d.Searches }),
			countChart("Paid calls", o.Days, func(d operator.DayCounts) (time.Time, int) { return d.Date, d.PaidCalls }),
			countChart("Pages fetched", o.Days, func(d operator.DayCounts) (time.Time, int) { return d.Date, d.Pages }),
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
