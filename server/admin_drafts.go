package server

import (
	"cmp"
	"net/url"

	"github.com/gin-gonic/gin"
)

// draft is a reviewer's form that was not taken. It travels through the sign-in form, so that the note is not lost.
type draft struct {
	// Request is the id of the request that was being decided, or Site the one that was being opted out.
	Request, Site string
	Note          string
}

func draftOf(c *gin.Context) draft {
	form := c.Request.PostForm
	return draft{Request: cmp.Or(c.Param("id"), form.Get("request")), Site: form.Get("site"), Note: form.Get("note")}
}

// path returns the page that the form is on.
func (d draft) path() string {
	switch {
	case d.Request != "":
		return adminHome + "/removals/" + url.PathEscape(d.Request)
	case d.Site != "":
		return optOutsPath
	}
	return ""
}

func (d draft) hasNote() bool { return d.Note != "" && d.path() != "" }

// showDraft shows the form again with its note, and says why it has to be sent again.
func (p *htmlPages) showDraft(c *gin.Context, status int, d draft, why string) {
	if d.Request != "" {
		p.showReview(c, status, d.Request, reviewView{TypedNote: d.Note, Refusal: why})
		return
	}
	// Without a preview the page asks for the site again.
	proposed, _ := p.Publishers.PreviewOptOut(c.Request.Context(), d.Site)
	p.showOptOuts(c, status, optOutsView{Proposed: proposed, TypedSite: d.Site, TypedNote: d.Note, Refusal: why})
}
