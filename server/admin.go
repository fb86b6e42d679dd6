package server

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"larder/cache"
	"larder/internal/publisher"
	"larder/internal/store/removals"
)

const removalsPerAnswer = 100

// verdicts maps the last word of a decision's path to its outcome.
var verdicts = map[string]removals.Status{"approve": removals.Approved, "reject": removals.Rejected}

type removalsInput struct {
	Status removals.Status `query:"status" enum:"pending,approved,rejected" doc:"Leave it out for all."`
	Cursor string          `query:"cursor" maxLength:"100" doc:"The last next_cursor."`
}

type removalsAnswer struct {
	Removals   []publisher.Review `json:"removals" doc:"Up to 100 requests, oldest first."`
	NextCursor string             `json:"next_cursor,omitempty" doc:"Send it as cursor for the next page. Absent on the last."`
}

type reviewNote struct {
	Note string `json:"note,omitempty" doc:"Up to 2,000 characters. The sender of a request sees the note on its decision."`
}

func (n *reviewNote) text() string { return cmp.Or(n, &reviewNote{}).Note }

type decisionInput struct {
	ByID
	Body *reviewNote
}

type codeLookup struct {
	Removal publisher.Review   `json:"removal" doc:"The request, with code_found brought up to date."`
	Robots  []publisher.Reread `json:"robots" doc:"The outcome for each robots.txt that was tried."`
}

type optOutInput struct {
	Domain string `path:"domain" maxLength:"2048" doc:"A host name or IP address. A public suffix is refused."`
	Body   *reviewNote
}

type optOutsAnswer struct {
	OptOuts     []cache.OptOut          `json:"opt_outs" doc:"Those in force, ordered by domain."`
	Changes     []removals.OptOutChange `json:"changes" doc:"Every opt-out that was made without a request, and every lifting, oldest first."`
	BarredPages []cache.BarredPage      `json:"barred_pages" doc:"The single pages that approved requests have closed."`
	Erasing     bool                    `json:"erasing" doc:"Whether withdrawn content has yet to be erased from the database's files, also while a large PostgreSQL table waits for the operator to rewrite it. The write-ahead log does not count."`
}

func (s *server) adminRoutes() {
	s.restoreRoutes()
	s.hiddenRoutes()
	route(s, operating.operation("get-overview", "GET /admin/v1/overview", "See what is held and from where, what it costs, and what finds nothing"),
		noInput(s.Operator.Overview))

	desk := s.Publishers
	route(s, reviewing.operation("list-removals", "GET /admin/v1/removals", "List removal requests, oldest first"), s.listRemovals)
	route(s, reviewing.operation("get-removal", "GET /admin/v1/removals/{id}", "Read a removal request", http.StatusNotFound),
		func(ctx context.Context, in *ByID) (publisher.Review, error) {
			return desk.Review(ctx, in.ID)
		})
	for verb, summary := range map[string]string{"approve": "Approve a request, and remove what it names", "reject": "Reject a request"} {
		route(s, reviewing.operation(verb+"-removal", "POST /admin/v1/removals/{id}/"+verb, summary, http.StatusNotFound, http.StatusConflict),
			func(ctx context.Context, in *decisionInput) (publisher.Review, error) {
				return desk.Decide(ctx, in.ID, verdicts[verb], in.Body.text())
			})
	}
	route(s, reviewing.operation("verify-removal", "POST /admin/v1/removals/{id}/verify", "Read the site's robots.txt now, to look for the request's code", http.StatusNotFound, http.StatusConflict),
		func(ctx context.Context, in *ByID) (codeLookup, error) {
			review, rereads, err := desk.LookForCode(ctx, in.ID)
			return codeLookup{review, rereads}, err
		})

	route(s, reviewing.operation("list-opt-outs", "GET /admin/v1/opt-outs", "List the sites that have opted out"), noInput(s.listOptOuts))
	route(s, reviewing.operation("opt-out", "PUT /admin/v1/opt-outs/{domain}", "Opt a domain and its subdomains out"),
		func(ctx context.Context, in *optOutInput) (publisher.OptedOut, error) {
			return desk.OptOut(ctx, in.Domain, in.Body.text())
		})
	register(s, reviewing.operation("lift-opt-out", "DELETE /admin/v1/opt-outs/{domain}", "Lift an opt-out", http.StatusNotFound),
		func(ctx context.Context, in *ByDomain) (*struct{}, error) { return nil, desk.Lift(ctx, in.Domain) })
}

func (s *server) listRemovals(ctx context.Context, in *removalsInput) (removalsAnswer, error) {
	after, err := strconv.ParseInt(cmp.Or(in.Cursor, "0"), 10, 64)
	if err != nil {
		return removalsAnswer{}, invalid("cursor: expected the next_cursor of an earlier answer, or none")
	}
	requests, err := s.Store.Removals.After(ctx, after, removalsPerAnswer+1, in.Status)
	if err != nil {
		return removalsAnswer{}, err
	}
	var answer removalsAnswer
	if len(requests) > removalsPerAnswer {
		requests = requests[:removalsPerAnswer]
		answer.NextCursor = strconv.FormatInt(requests[removalsPerAnswer-1].Number, 10)
	}
	answer.Removals, err = s.Publishers.Reviews(ctx, requests)
	return answer, err
}

func (s *server) listOptOuts(ctx context.Context) (answer optOutsAnswer, err error) {
	answer.OptOuts, err = s.Store.Copies.OptOuts(ctx)
	if err != nil {
		return answer, err
	}
	answer.Erasing, answer.BarredPages = s.Store.DB.Erasing(), s.Store.Copies.BarredPages("")
	answer.Changes, err = s.Store.Removals.OptOutChanges(ctx)
	return answer, err
}
