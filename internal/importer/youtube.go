package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"larder/internal/recipe"
	"larder/internal/weburl"
)

const (
	videosEndpoint  = "https://www.googleapis.com/youtube/v3/videos"
	maxVideosAnswer = 1 << 20
)

// errIsYouTube stops a fetch: YouTube's terms bar reading its pages, so we ask its API.
var errIsYouTube = recipe.Refuse(recipe.NotFollowed, "This link leads to YouTube.")

var videoID = regexp.MustCompile(`^[\w-]{11}$`)

// YouTube reads videos' descriptions through the Data API. They are never stored.
type YouTube struct {
	Key    string
	Client *http.Client
	Log    *slog.Logger
}

func isYouTube(u *url.URL) bool {
	return slices.Contains([]string{"youtube.com", "youtu.be", "youtube-nocookie.com"}, weburl.Registrable(u.Hostname()))
}

func videoIDOf(u *url.URL) (string, bool) {
	var id string
	switch section, rest, _ := strings.Cut(u.Path[1:], "/"); {
	case weburl.Within(u.Hostname(), "youtu.be"):
		id = section
	case section == "watch":
		id = u.Query().Get("v")
	case slices.Contains([]string{"shorts", "embed", "live", "v"}, section):
		id, _, _ = strings.Cut(rest, "/")
	}
	return id, videoID.MatchString(id) && id != "videoseries" && id != "live_stream"
}

type videosAnswer struct {
	Items []struct {
		Snippet struct{ Title, Description string }
	}
	Error struct{ Errors []struct{ Reason string } }
}

func (y YouTube) describe(ctx context.Context, u *url.URL) (video, error) {
	id, ok := videoIDOf(u)
	if !ok {
		return video{}, recipe.Refuse(recipe.NoRecipe, "This YouTube address is not that of one video.")
	}
	if y.Key == "" {
		return video{}, recipe.Refuse(recipe.NoYouTubeKey, "This server has no YouTube key, so it cannot read a video's description. Paste the recipe's own link instead.")
	}
	status, answer := y.ask(ctx, id)
	switch {
	case status == http.StatusOK && len(answer.Items) > 0:
		return video{answer.Items[0].Snippet.Title, answer.Items[0].Snippet.Description}, nil
	case status == http.StatusOK:
		return video{}, recipe.Refuse(recipe.Gone, "This video is private or no longer there.")
	case status == http.StatusTooManyRequests, slices.ContainsFunc(answer.Error.Errors, func(e struct{ Reason string }) bool {
		return e.Reason == "quotaExceeded" || strings.HasSuffix(e.Reason, "LimitExceeded")
	}):
		y.Log.Warn("the quota of --youtube-key is used up")
		return video{}, recipe.Refuse(recipe.RateLimited, "This server may read no more YouTube videos for now.").For(time.Hour)
	case status/100 == 4:
		y.Log.Error("YouTube refuses --youtube-key", "status", status)
		return video{}, recipe.Refuse(recipe.NoYouTubeKey, "YouTube refuses this server's key. Paste the recipe's own link instead.")
	}
	return video{}, cmp.Or(ctx.Err(), error(recipe.Refuse(recipe.Unreachable, "YouTube did not answer.").For(time.Minute)))
}

// ask gives the status 0 for a failed exchange, and drops its error, whose text holds the key.
func (y YouTube) ask(ctx context.Context, id string) (status int, answer videosAnswer) {
	query := url.Values{"part": {"snippet"}, "id": {id}, "key": {y.Key}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, videosEndpoint+"?"+query.Encode(), nil)
	if err != nil {
		return 0, answer
	}
	response, err := y.Client.Do(request)
	if err != nil {
		return 0, answer
	}
	defer response.Body.Close()
	if json.NewDecoder(io.LimitReader(response.Body, maxVideosAnswer)).Decode(&answer) != nil && response.StatusCode == http.StatusOK {
		return 0, answer
	}
	return response.StatusCode, answer
}
