package server

import (
	"crypto/hmac"
	"crypto/rand"
	"encoding/hex"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
)

const (
	sessionCookie   = "larder_admin"
	sessionLifetime = 8 * time.Hour
	signInBurst     = 10
	signInInterval  = 6 * time.Second

	noteKept = "Your note is still below: press the button again."

	// What a signed-in request's context holds.
	sessionKey = "session"
	csrfKey    = "csrf"
)

// adminSessions keeps reviewers signed in. A session is a signed cookie, which any replica can check.
type adminSessions struct {
	*htmlPages
	signIns     *limiter
	crossOrigin *http.CrossOriginProtection
}

func newAdminSessions(p *htmlPages) *adminSessions {
	a := &adminSessions{htmlPages: p, signIns: newLimiter(signInInterval, signInBurst), crossOrigin: http.NewCrossOriginProtection()}
	// For a proxy that changes the Host. Without a public URL there is no origin to add.
	_ = a.crossOrigin.AddTrustedOrigin(strings.TrimSuffix(p.PublicURL, p.base))
	return a
}

func sessionPurpose(adminKey string) string { return "admin session " + adminKey }

func signedOut(session string) string { return "signed out " + session }

// session returns the id of the request's session, or "".
func (a *adminSessions) session(c *gin.Context) string {
	cookie, _ := c.Cookie(sessionCookie)
	id, expires, genuine := a.adminKeys.open(cookie)
	if _, ended := a.Store.Coordination.SignedOut.Get(signedOut(id)); !genuine || ended || !time.Now().Before(expires) {
		return ""
	}
	return id
}

// readOwnForm parses a posted form, unless another site's page sent it.
func (a *adminSessions) readOwnForm(c *gin.Context) {
	if c.Request.Method != http.MethodPost {
		return
	}
	if a.crossOrigin.Check(c.Request) != nil {
		a.showError(c, newProblem(http.StatusForbidden, "This form was sent from another site, so nothing was done."))
	} else if err := parseForm(c); err != nil {
		a.showError(c, err)
	}
}

type signInView struct {
	Next, Fault string
	Draft       draft
}

// require shows the sign-in form in place of the page, and checks each form's CSRF token.
func (a *adminSessions) require(c *gin.Context) {
	posted, session := c.Request.Method == http.MethodPost, a.session(c)
	switch {
	case session == "" && posted:
		form := draftOf(c)
		showPage(a.htmlPages, c, http.StatusUnauthorized, "signin.html", signInView{Next: form.path(), Draft: form, Fault: "You are not signed in, so nothing was done."})
		return
	case session == "" && c.FullPath() == adminHome:
		showPage(a.htmlPages, c, http.StatusOK, "signin.html", signInView{})
		return
	case session == "":
		showPage(a.htmlPages, c, http.StatusUnauthorized, "signin.html", signInView{Next: c.Request.URL.EscapedPath()})
		return
	}
	if token := a.enter(c, session); !posted || hmac.Equal([]byte(c.Request.PostForm.Get(csrfKey)), []byte(token)) {
		return
	}
	if form := draftOf(c); form.hasNote() {
		a.showDraft(c, http.StatusForbidden, form, "That form was from an earlier session, so nothing was done. "+noteKept)
	} else {
		a.showError(c, newProblem(http.StatusForbidden, "This form is not from your present session, so nothing was done. Load the page again."))
	}
}

// enter marks the request as a session's, and returns the CSRF token of its forms.
func (a *adminSessions) enter(c *gin.Context, session string) (token string) {
	token = hex.EncodeToString(newSeal(a.Secret, "admin form").mac(session))
	c.Set(sessionKey, session)
	c.Set(csrfKey, token)
	return token
}

func (a *adminSessions) signIn(c *gin.Context) {
	key, next := strings.TrimSpace(c.Request.PostForm.Get("key")), c.Request.PostForm.Get("next")
	form := draftOf(c)
	if wait := a.signIns.wait(a.clientOf(c)); wait > 0 {
		failure := a.pageProblem(c, tooMany("Too many tries. Wait a few seconds.", wait))
		showPage(a.htmlPages, c, failure.Status, "signin.html", signInView{Next: next, Draft: form, Fault: failure.Detail})
		return
	}
	if !a.adminKeys.has(key) {
		showPage(a.htmlPages, c, http.StatusUnauthorized, "signin.html", signInView{Next: next, Draft: form, Fault: "That is not the admin key."})
		return
	}
	session := rand.Text()
	a.setCookie(c, a.adminKeys.sealOf(key).sign(session, time.Now().Add(sessionLifetime)), int(sessionLifetime/time.Second))
	if form.hasNote() {
		a.enter(c, session)
		a.showDraft(c, http.StatusOK, form, "You are signed in again, and nothing has been done yet. "+noteKept)
		return
	}
	if !strings.HasPrefix(next, adminHome+"/") || strings.ContainsAny(next, `.\`) {
		next = adminHome
	}
	a.redirect(c, next)
}

// signOut also has the store remember the session, so that a copy of its cookie is of no use.
func (a *adminSessions) signOut(c *gin.Context) {
	a.setCookie(c, "", -1)
	err := a.Store.Coordination.SignedOut.Put(c.Request.Context(), signedOut(c.GetString(sessionKey)), true, sessionLifetime)
	if err != nil {
		a.showError(c, err)
		return
	}
	a.redirect(c, adminHome)
}

func (a *adminSessions) setCookie(c *gin.Context, value string, maxAge int) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: sessionCookie, Value: value, Path: a.base + adminHome, MaxAge: maxAge,
		// Lax, so that the link in a webhook opens signed in.
		HttpOnly: true, Secure: overTLS(c) || strings.HasPrefix(c.GetHeader("Origin"), "https://"), SameSite: http.SameSiteLaxMode,
	})
}
