package fetch

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"runtime"
	"strings"

	"golang.org/x/sync/semaphore"

	"larder/internal/recipe"
)

// The bounds on memory for bodies.
const (
	// ordinaryBody holds nine pages in ten. Every fetch in flight may have this much.
	ordinaryBody = 1 << 20
	// largeBodyBytes is for all larger bodies together, from their reading to the end of their use.
	largeBodyBytes = 4 * MaxPageBytes
	// usedBodyBytes is for the bodies that are being parsed, which takes several times their size.
	// People and background work each have this much, so that nobody waits behind a feed's pictures.
	usedBodyBytes = MaxPageBytes
)

// bodies bounds by bytes the memory that answers take.
type bodies struct{ large, largeInBackground, usedForPeople, usedInBackground *semaphore.Weighted }

func newBodies() bodies {
	return bodies{
		large: semaphore.NewWeighted(largeBodyBytes), largeInBackground: semaphore.NewWeighted(largeBodyBytes / 2),
		usedForPeople: semaphore.NewWeighted(usedBodyBytes), usedInBackground: semaphore.NewWeighted(usedBodyBytes),
	}
}

// read reads a body of at most limit bytes, which counts against the bound until use returns.
func (b bodies) read(ctx context.Context, request Request, body io.Reader, limit int64, use func([]byte) error) error {
	u := request.Agent.urgency()
	content, err := io.ReadAll(io.LimitReader(body, ordinaryBody))
	if err == nil && len(content) == ordinaryBody {
		room := min(limit, largeBodyBytes/2)
		// A limited person reads one at a time, and background work takes half the room at most.
		own, part := b.largeInBackground, room
		if request.largeBody != nil {
			own, part = request.largeBody, 1
		}
		if request.largeBody != nil || u != awaited {
			if own.Acquire(ctx, part) != nil {
				return errSaturated
			}
			defer own.Release(part)
		}
		if b.large.Acquire(ctx, room) != nil {
			return errSaturated
		}
		defer b.large.Release(room)
		content, err = io.ReadAll(io.MultiReader(bytes.NewReader(content), body))
	}
	if err != nil {
		return err
	}
	used := b.usedForPeople
	if u != awaited {
		used = b.usedInBackground
	}
	// More parsers than cores would only make the answers that are due queue behind them.
	room := min(max(int64(len(content)), usedBodyBytes/int64(runtime.GOMAXPROCS(0))), usedBodyBytes)
	// The whole answer is here, so the request's deadline is no reason to lose it.
	if err := used.Acquire(context.WithoutCancel(ctx), room); err != nil {
		return err
	}
	defer used.Release(room)
	return use(content)
}

// refuseEncoding refuses a body that is still packed, since the transport undoes only the gzip that it asks for.
func refuseEncoding(header http.Header) error {
	switch strings.ToLower(strings.TrimSpace(header.Get("Content-Encoding"))) {
	// Some servers mistake the header for the place to name a charset.
	case "", "identity", "none", "utf-8", "utf8":
		return nil
	}
	return errUnknownEncoding
}

var errUnknownEncoding = recipe.Refuse(recipe.Unreachable, "The answer is in an encoding that we cannot read.")
