package server

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"larder/internal/operator"
	"larder/internal/store/removals"
)

type restoreState struct {
	Waiting  bool             `json:"waiting" doc:"Whether the data is from a backup, so that nothing is served or fetched until that is confirmed."`
	BackupAt time.Time        `json:"backup_at,omitzero" required:"false" doc:"A time up to which the backup has everything, if that is known."`
	Removed  *removals.Effect `json:"removed,omitempty" doc:"What the later removals of sites and pages took away."`
}

func (s *server) restoreRoutes() {
	route(s, operating.operation("get-restore", "GET /admin/v1/restore", "Is a restore waiting to be confirmed?"),
		func(context.Context, *struct{}) (restoreState, error) {
			return s.restoreState(), nil
		})
	confirm := operating.operation("confirm-restore", "POST /admin/v1/restore", "Let a restored store serve again", http.StatusConflict)
	confirm.Description = "It first carries out the removals in the body, if any. 409 when no restore is waiting."
	route(s, confirm, func(ctx context.Context, in *struct{ Body *operator.LaterRemovals }) (restoreState, error) {
		backupAt := s.restoreState().BackupAt
		removed, err := s.Operator.ConfirmRestore(ctx, *cmp.Or(in.Body, &operator.LaterRemovals{}))
		return restoreState{BackupAt: backupAt, Removed: &removed}, err
	})
}

func (s *server) restoreState() restoreState {
	if restore := s.Store.DB.Restored(); restore != nil {
		return restoreState{Waiting: true, BackupAt: restore.BackupAt}
	}
	return restoreState{}
}

// repeatsADeletion names the one call of the app's that a restored store takes: its imports may have come back.
func (s *server) repeatsADeletion(r *http.Request) bool {
	return r.Method == http.MethodDelete && strings.HasPrefix(r.URL.Path, importsPath) && s.Store.DB.Restored() != nil
}

// restoreView is the form on the queue's page.
type restoreView struct {
	restoreState
	Sites, Pages, Users, Refusal string
}

func (p *htmlPages) restoreForm(c *gin.Context) {
	form := c.Request.PostForm
	view := restoreView{Sites: form.Get("sites"), Pages: form.Get("pages"), Users: form.Get("users")}
	later := operator.LaterRemovals{
		Sites: splitAtAny(view.Sites, " \t\r\n,;"), Pages: strings.Fields(view.Pages), Users: splitAtAny(view.Users, "\r\n"),
	}
	if _, err := p.Operator.ConfirmRestore(c.Request.Context(), later); err != nil {
		var status int
		status, view.Refusal = p.formRefusal(c, err)
		p.showQueue(c, status, queueView{Restore: view}, p.Store.Removals.Pending)
		return
	}
	p.redirect(c, adminHome)
}

func splitAtAny(text, separators string) []string {
	items := []string{}
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if trimmed := strings.TrimSpace(item); trimmed != "" {
			items = append(items, trimmed)
		}
	}
	return items
}
