package feed

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/panics"
	"larder/internal/recipe"
	"larder/internal/store/feeds"
	"larder/internal/web/extract"
)

const (
	reportInterval = time.Second
	// abandonedAfter is the silence that shows that the server doing the work has stopped.
	abandonedAfter = time.Minute
)

// Reprocess starts to rebuild the feeds' copies from their kept markup, unless
// that is under way, and returns the progress. It sends no request.
func (p *Poller) Reprocess(ctx context.Context) (feeds.Reprocessing, error) {
	// The work outlives this request.
	held, release, claimed, err := p.config.DB.TryClaim(context.WithoutCancel(ctx), "reprocess")
	if err != nil {
		return feeds.Reprocessing{}, err
	}
	if !claimed {
		return p.Reprocessing(ctx)
	}
	copies := slices.DeleteFunc(p.config.Copies.Entries(), func(e *cache.Entry) bool { return e.Agent != p.config.Agent.Role })
	progress := feeds.Reprocessing{Total: len(copies), Running: true, UpdatedAt: time.Now().UTC()}
	if err := p.config.Feeds.SaveReprocessing(ctx, progress); err != nil {
		release()
		return progress, err
	}
	p.reprocess <- func(ctx context.Context) {
		defer release()
		work, stop := context.WithCancel(held)
		defer stop()
		defer context.AfterFunc(ctx, stop)()
		if err := p.rebuildAll(work, copies, progress); err != nil && ctx.Err() == nil {
			p.config.Log.Error("reprocessing stopped", "error", err)
		}
	}
	return progress, nil
}

// Reprocessing returns the progress of the last Reprocess on any replica.
func (p *Poller) Reprocessing(ctx context.Context) (feeds.Reprocessing, error) {
	progress, err := p.config.Feeds.Reprocessing(ctx)
	progress.Running = progress.Running && time.Since(progress.UpdatedAt) < abandonedAfter
	return progress, err
}

func (p *Poller) rebuildAll(ctx context.Context, copies []*cache.Entry, progress feeds.Reprocessing) (err error) {
	report := func() error {
		progress.UpdatedAt = time.Now().UTC()
		return p.config.Feeds.SaveReprocessing(context.WithoutCancel(ctx), progress)
	}
	defer func() {
		progress.Running = false
		err = errors.Join(err, report())
	}()
	for _, entry := range copies {
		err := cmp.Or(ctx.Err(), panics.Contain(p.config.Log, func() error { return p.config.Copies.Rebuild(ctx, entry.ID, rebuild) }))
		switch _, unreadable := errors.AsType[*recipe.Refusal](err); {
		case err == nil:
			progress.Changed++
		case unreadable:
			progress.Failed++
		case !errors.Is(err, errUnchanged) && !errors.Is(err, kv.ErrNotFound):
			return err
		}
		progress.Done++
		if time.Since(progress.UpdatedAt) >= reportInterval {
			if err := report(); err != nil {
				return err
			}
		}
	}
	return nil
}

// errUnchanged spares the write.
var errUnchanged = errors.New("unchanged")

func rebuild(content cache.Content) (*recipe.Recipe, error) {
	old := content.Recipe
	r, err := extract.FromMarkup(content.Markup, old.Source.URL)
	if err != nil {
		return nil, err
	}
	if r.Title == "" || len(r.Ingredients) == 0 {
		return nil, recipe.Refuse(recipe.Incomplete, "The kept markup gives no title or no ingredients.")
	}
	// The date may have come from the feed.
	r.ID, r.Source.URL, r.PublishedAt = old.ID, old.Source.URL, cmp.Or(r.PublishedAt, old.PublishedAt)
	// The kept markup has no steps to read.
	r.StepFoods, r.Equipment = old.StepFoods, old.Equipment
	before, _ := json.Marshal(old)
	if after, _ := json.Marshal(r); bytes.Equal(before, after) {
		return nil, errUnchanged
	}
	return r, nil
}
