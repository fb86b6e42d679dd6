package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"larder/internal/importer"
	"larder/internal/kitchen/rank"
	"larder/internal/kv"
	"larder/internal/operator"
	"larder/internal/publisher"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	"larder/internal/store/removals"
	"larder/revalidate"
)

const (
	problemType = "application/problem+json"
	// maxCauses keeps the detail of a thoroughly wrong request readable.
	maxCauses = 5
)

// problem is an RFC 9457 error.
type problem struct {
	Type       string          `json:"type" doc:"Always about:blank. Go by status and reason."`
	Title      string          `json:"title" doc:"The name of that status."`
	Status     int             `json:"status" doc:"The HTTP status."`
	Detail     string          `json:"detail" doc:"The cause, in words."`
	Reason     recipe.Reason   `json:"reason,omitempty" doc:"Why, as a code for a program to act on."`
	RetryAfter int             `json:"retry_after,omitempty" doc:"Seconds until a passing reason may have passed."`
	Source     *recipe.Source  `json:"source,omitempty" doc:"Where to link to, for a recipe that is withdrawn or held back."`
	ImportID   string          `json:"import_id,omitempty" doc:"With the reason edited: the import that would be overwritten."`
	Links      []importer.Link `json:"links,omitempty" doc:"For the import of a video: the outcome of each link."`
}

func newProblem(status int, format string, args ...any) *problem {
	return &problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// invalid is the problem of a request that is well formed but cannot be met.
func invalid(format string, args ...any) *problem {
	return newProblem(http.StatusUnprocessableEntity, format, args...)
}

func refused(status int, refusal *recipe.Refusal) *problem {
	p := newProblem(status, "%s", refusal.Detail)
	p.Reason, p.RetryAfter = refusal.Reason, refusal.RetrySeconds()
	return p
}

func tooMany(detail string, wait time.Duration) *problem {
	return refused(http.StatusTooManyRequests, recipe.Refuse(recipe.RateLimited, "%s", detail).For(wait))
}

func (p *problem) Error() string             { return p.Detail }
func (p *problem) GetStatus() int            { return p.Status }
func (p *problem) ContentType(string) string { return problemType }

func (p *problem) GetHeaders() http.Header {
	if p.RetryAfter == 0 {
		return nil
	}
	return http.Header{"Retry-After": {strconv.Itoa(p.RetryAfter)}}
}

// Huma makes its own errors through this variable. Ours name each field and its limit in the detail.
func init() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		var named []string
		for _, cause := range causes[:min(len(causes), maxCauses)] {
			if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				_, field, _ := strings.Cut(detail.Location, ".")
				named = append(named, cmp.Or(field, detail.Location, "body")+": "+detail.Message)
			} else if cause != nil {
				named = append(named, cause.Error())
			}
		}
		return newProblem(status, "%s", cmp.Or(strings.Join(named, "; "), message))
	}
}

// problemOf is the one place where an error gets its status.
func (s *server) problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if field, ok := errors.AsType[*rank.FieldError](err); ok {
		return invalid("%s: %s", field.Field, field.Message)
	}
	if withheld, ok := errors.AsType[*revalidate.Withheld](err); ok {
		p := refused(http.StatusServiceUnavailable, withheld.Refusal)
		if withheld.Withdrawn {
			p = refused(http.StatusGone, withheld.Refusal)
		}
		p.Source = &withheld.Source
		return p
	}
	if kept, ok := errors.AsType[*imports.WouldOverwrite](err); ok {
		p := refused(http.StatusConflict, recipe.Refuse(recipe.Edited, "You have another version of “%.100s”, which saving this would overwrite.", kept.Title))
		p.ImportID = kept.ID
		return p
	}
	if faults, ok := errors.AsType[publisher.Faults](err); ok {
		return invalid("%v", faults)
	}
	if often, ok := errors.AsType[publisher.TooOften](err); ok {
		return refused(http.StatusTooManyRequests, often.Refusal)
	}
	if missing, ok := errors.AsType[publisher.NotOptedOut](err); ok {
		return newProblem(http.StatusNotFound, "%v", missing)
	}
	if errors.Is(err, removals.ErrDecided) {
		return newProblem(http.StatusConflict, "This request has already been decided.")
	}
	if errors.Is(err, operator.ErrNotRestored) {
		return newProblem(http.StatusConflict, "No restore is waiting to be confirmed, so nothing was done.")
	}
	if errors.Is(err, kv.ErrNotFound) {
		return newProblem(http.StatusNotFound, "There is nothing with this id.")
	}
	refusal := recipe.AsRefusal(err)
	if lost := s.Store.DB.Current(); lost != nil && refusal.Reason == recipe.Deadline {
		// The time went on waiting for the database.
		refusal = recipe.AsRefusal(lost)
	}
	if refusal.Reason == recipe.Unavailable {
		s.Log.Error("a request failed", "error", err)
		return refused(http.StatusServiceUnavailable, refusal)
	}
	return refused(http.StatusUnprocessableEntity, refusal)
}

// abort answers with a problem outside Huma.
func abort(c *gin.Context, p *problem) {
	maps.Copy(c.Writer.Header(), p.GetHeaders())
	c.Header("Content-Type", problemType)
	c.AbortWithStatus(p.Status)
	_ = json.NewEncoder(c.Writer).Encode(p)
}
