package server

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"larder/budget"
	"larder/internal/store/coordination"
	"larder/internal/web/botauth"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
	"larder/revalidate"
)

const botPageFile = "bot.html"

// botView holds the values that drive the gate, so that the page cannot drift from what it does.
type botView struct {
	fetch.Agents
	PublicURL, DirectoryPath string
	// InPostgres says that the files which held a copy are not all ours to erase.
	InPostgres bool

	RobotsMaxAge, RobotsReread, PageMaxAge, MaxFailing, MaxIdle time.Duration
	MaxRetryAfter, FirstSlowDown, Timeout, MaxDoubt             time.Duration
	OldAge, FirstPause                                          time.Duration
	RefusalsInARow                                              int
	MaxPages, DailyRequests, MaxRedirects, MaxPageMB            int
}

func (p *htmlPages) botPage(c *gin.Context) {
	showPage(p, c, http.StatusOK, botPageFile, botView{
		Agents: p.Agents, PublicURL: p.PublicURL, DirectoryPath: botauth.DirectoryPath, InPostgres: p.Store.DB.Replicated(),
		RobotsMaxAge: p.RobotsMaxAge, RobotsReread: p.RobotsMaxAge / 2, PageMaxAge: p.PageMaxAge,
		MaxFailing: collect.MaxFailing, MaxIdle: revalidate.MaxIdle,
		MaxRetryAfter: budget.MaxRetryAfter, FirstSlowDown: budget.FirstSlowDown, Timeout: fetch.Timeout, MaxDoubt: fetch.MaxDoubt,
		OldAge: revalidate.OldAfter * p.PageMaxAge, FirstPause: coordination.FirstPause, RefusalsInARow: coordination.RefusalsInARow,
		MaxPages: budget.MaxPages, DailyRequests: fetch.DailyRequests, MaxRedirects: fetch.MaxRedirects, MaxPageMB: fetch.MaxPageBytes >> 20,
	})
}
