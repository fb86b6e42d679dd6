package server

import (
	"cmp"
	"context"
	"crypto/subtle"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"larder/budget"
	"larder/internal/kv"
	"larder/internal/recipe"
)

const withdrawalsPage = 500

type recipeInput struct {
	ByID
	Cooking
}

type withdrawalsInput struct {
	Cursor string `query:"cursor" maxLength:"100" doc:"The last next_cursor. Leave it out to start from the first withdrawal."`
}

type withdrawal struct {
	ID     string        `json:"id" doc:"The recipe to drop from the device."`
	Reason recipe.Reason `json:"reason" doc:"Why, as a code for a program to act on."`
	At     time.Time     `json:"at" doc:"When it was withdrawn."`
}

type withdrawalsAnswer struct {
	Withdrawals []withdrawal `json:"withdrawals" doc:"Those after the cursor, oldest first."`
	NextCursor  string       `json:"next_cursor" doc:"Always there: poll with it."`
}

func (s *server) recipeRoutes() {
	get := cooking.operation("get-recipe", "GET /v1/recipes/{id}", "Read a recipe", http.StatusNotFound, http.StatusGone, http.StatusServiceUnavailable)
	get.Description = "410 when it was withdrawn and 503 while it is held back, both with `source` to link to."
	route(s, get, s.getRecipe)

	withdrawals := cooking.operation("list-withdrawals", "GET /v1/withdrawals", "List withdrawn recipes")
	withdrawals.Description = "Oldest first, 500 at a time. An app drops these from the device."
	route(s, withdrawals, s.listWithdrawals)

	s.shoppingRoutes()
	s.router.GET("/thumbnails/:id/:file", s.getThumbnail)
}

func (s *server) getRecipe(ctx context.Context, in *recipeInput) (recipe.Recipe, error) {
	wanted, err := s.adjustment(ctx, &in.Cooking)
	if err != nil {
		return recipe.Recipe{}, err
	}
	spend := budget.New(s.Budget, 0)
	waiting, cancel := spend.Context(ctx)
	s.Revalidator.Ready(waiting, in.ID)
	cancel()
	held, err := s.Revalidator.Recipe(ctx, in.ID)
	if err != nil {
		return recipe.Recipe{}, err
	}
	held, err = wanted.applyTo(held)
	if err != nil {
		return recipe.Recipe{}, err
	}
	answer := *held
	answer.Card = *s.withThumbnail(ctx, &held.Card)
	s.Revalidator.Served(spend, in.ID)
	return answer, nil
}

func (s *server) listWithdrawals(ctx context.Context, in *withdrawalsInput) (withdrawalsAnswer, error) {
	after, err := strconv.ParseUint(cmp.Or(in.Cursor, "0"), 10, 63)
	if err != nil {
		return withdrawalsAnswer{}, invalid("cursor: expected the next_cursor of an earlier answer, or none")
	}
	records, err := s.Store.Copies.Withdrawals(ctx, int64(after), withdrawalsPage)
	answer := withdrawalsAnswer{Withdrawals: []withdrawal{}, NextCursor: strconv.FormatUint(after, 10)}
	for _, record := range records {
		answer.Withdrawals = append(answer.Withdrawals, withdrawal{record.ID, record.Reason, record.At})
		answer.NextCursor = strconv.FormatInt(record.Sequence, 10)
	}
	return answer, err
}

// withThumbnail gives a card our own picture in place of the publisher's, if its agent keeps thumbnails.
func (s *server) withThumbnail(ctx context.Context, card *recipe.Card) *recipe.Card {
	entry := s.Store.Copies.Entry(card.ID)
	if entry == nil || !s.Agents.ByRole(entry.Agent).KeepsThumbnails {
		return card
	}
	own := *card
	own.ImageURL = ""
	if entry.Thumbnail != "" {
		own.ThumbnailURL = s.root(requestOf(ctx)) + "/thumbnails/" + entry.ID + "/" + entry.Thumbnail + ".jpg"
	}
	return &own
}

// getThumbnail needs no key, since an image tag sends none: the address is the secret.
func (s *server) getThumbnail(c *gin.Context) {
	entry := s.Store.Copies.Entry(c.Param("id"))
	if entry == nil || entry.Thumbnail == "" || !s.Revalidator.Servable(entry.ID) ||
		subtle.ConstantTimeCompare([]byte(c.Param("file")), []byte(entry.Thumbnail+".jpg")) != 1 {
		abort(c, s.problemOf(kv.ErrNotFound))
		return
	}
	jpeg, err := s.Store.Copies.Thumbnail(c.Request.Context(), entry.Thumbnail)
	if err != nil {
		abort(c, s.problemOf(err))
		return
	}
	c.Header("Cache-Control", "private, max-age=3600")
	c.Header("X-Robots-Tag", "noindex")
	c.Data(http.StatusOK, "image/jpeg", jpeg)
}
