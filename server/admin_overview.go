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
	Charts []chart
}

func (p *htmlPages) overviewPage(c *gin.Context) {
	o, err := p.Operator.Overview(c.Request.Context())
	if err != nil {
		p.showError(c, err)
		return
	}
	showPage(p, c, http.StatusOK, "overview.html", overviewView{
		Overview: o,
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
