package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"larder/internal/kv"
)

// backupTime replaces the server's write timeout, which is meant for answers of a few kilobytes.
const backupTime = time.Hour

type health struct {
	Status string `json:"status" doc:"A word for the server's state."`
}

func (s *server) operationRoutes() {
	ok := health{Status: "ok"}
	route(s, operating.operation("health", "GET /healthz", "Is the process alive?"),
		func(context.Context, *struct{}) (health, error) { return ok, nil })

	ready := operating.operation("readiness", "GET /readyz", "Can it serve?")
	ready.Description = "503 while a replica has lost its database, or a restore waits to be confirmed."
	route(s, ready, func(context.Context, *struct{}) (health, error) { return ok, s.Store.DB.Current() })

	backup := operating.operation("backup", "GET /admin/v1/backup", "Download a consistent, compacted bbolt file")
	backup.Description = "409 on PostgreSQL, which has pg_dump."
	backup.Responses = map[string]*huma.Response{"200": {
		Description: "The file, to be restored as " + kv.FileName + " in an empty data folder.",
		Content:     map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: "string", Format: "binary"}}},
	}}
	register(s, backup, s.backup)

	s.router.GET(metricsPath, gin.WrapH(s.Metrics.Handler()))
	if s.Demo != nil {
		s.router.Any(demoPrefix+"*rest", gin.WrapH(s.Demo))
	}
}

func (s *server) backup(context.Context, *struct{}) (*huma.StreamResponse, error) {
	file, size, err := s.Store.DB.Backup()
	if errors.Is(err, kv.ErrNoBackup) {
		return nil, newProblem(http.StatusConflict, "%v", err)
	}
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		defer file.Close()
		_ = http.NewResponseController(humagin.Unwrap(ctx).Writer).SetWriteDeadline(time.Now().Add(backupTime))
		ctx.SetHeader("Content-Type", "application/octet-stream")
		ctx.SetHeader("Content-Length", strconv.FormatInt(size, 10))
		ctx.SetHeader("Content-Disposition", `attachment; filename="`+kv.FileName+`"`)
		if _, err := io.Copy(ctx.BodyWriter(), file); err != nil {
			s.Log.Warn("a backup was cut short", "error", err)
		}
	}}, nil
}
