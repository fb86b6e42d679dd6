package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"larder/internal/feed"
)

type feedRequest struct {
	URL string `json:"url" doc:"A feed, a sitemap or a site, of up to 2,048 characters."`
}

type feedsAnswer struct {
	Feeds []feed.Followed `json:"feeds" doc:"All that are followed."`
}

type feedInput struct {
	ID string `path:"id" maxLength:"100" doc:"The id that an earlier answer gave."`
}

func (s *server) feedRoutes() {
	tags := []string{"Feeds"}
	route(s, huma.Operation{
		OperationID: "list-feeds", Method: http.MethodGet, Path: "/admin/v1/feeds", Tags: tags,
		Summary: "List the followed feeds, with their last errors",
	}, func(ctx context.Context, _ *struct{}) (feedsAnswer, error) {
		feeds, err := s.Feeds.List(ctx)
		return feedsAnswer{feeds}, err
	})
	route(s, huma.Operation{
		OperationID: "add-feed", Method: http.MethodPost, Path: "/admin/v1/feeds", Tags: tags,
		Summary: "Follow a feed or site", DefaultStatus: http.StatusCreated,
	}, func(ctx context.Context, in *struct{ Body feedRequest }) (feed.Followed, error) {
		return s.Feeds.Add(ctx, in.Body.URL)
	})
	register(s, huma.Operation{
		OperationID: "remove-feed", Method: http.MethodDelete, Path: "/admin/v1/feeds/{id}", Tags: tags,
		Summary: "Stop following a feed", Description: "Its copies stay. One that --feeds names comes back at the next start.",
	}, func(ctx context.Context, in *feedInput) (*struct{}, error) { return nil, s.Feeds.Remove(ctx, in.ID) })
	route(s, huma.Operation{
		OperationID: "reprocess", Method: http.MethodPost, Path: "/admin/v1/reprocess", Tags: tags,
		Summary: "Rebuild the feeds' copies from their kept markup", Description: "It sends no request, and goes on in the background.",
		DefaultStatus: http.StatusAccepted,
	}, noInput(s.Feeds.Reprocess))
	route(s, huma.Operation{
		OperationID: "get-reprocessing", Method: http.MethodGet, Path: "/admin/v1/reprocess", Tags: tags,
		Summary: "Read the progress of the last rebuilding",
	}, noInput(s.Feeds.Reprocessing))
}
