package server

import (
	"context"
	"net/http"

	"larder/internal/feed"
)

type feedRequest struct {
	URL string `json:"url" doc:"A feed, a sitemap or a site, of up to 2,048 characters."`
}

type feedsAnswer struct {
	Feeds []feed.Followed `json:"feeds" doc:"All that are followed."`
}

func (s *server) feedRoutes() {
	route(s, following.operation("list-feeds", "GET /admin/v1/feeds", "List the followed feeds, with their last errors"),
		func(ctx context.Context, _ *struct{}) (feedsAnswer, error) {
			feeds, err := s.Feeds.List(ctx)
			return feedsAnswer{feeds}, err
		})

	add := following.operation("add-feed", "POST /admin/v1/feeds", "Follow a feed or site")
	add.DefaultStatus = http.StatusCreated
	route(s, add, func(ctx context.Context, in *struct{ Body feedRequest }) (feed.Followed, error) {
		return s.Feeds.Add(ctx, in.Body.URL)
	})

	remove := following.operation("remove-feed", "DELETE /admin/v1/feeds/{id}", "Stop following a feed")
	remove.Description = "Its copies stay. One that --feeds names comes back at the next start."
	register(s, remove, func(ctx context.Context, in *ByID) (*struct{}, error) { return nil, s.Feeds.Remove(ctx, in.ID) })

	reprocess := following.operation("reprocess", "POST /admin/v1/reprocess", "Rebuild the feeds' copies from their kept markup")
	reprocess.Description = "It sends no request, and goes on in the background."
	reprocess.DefaultStatus = http.StatusAccepted
	route(s, reprocess, noInput(s.Feeds.Reprocess))

	route(s, following.operation("get-reprocessing", "GET /admin/v1/reprocess", "Read the progress of the last rebuilding"), noInput(s.Feeds.Reprocessing))
}
