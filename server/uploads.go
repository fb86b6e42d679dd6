package server

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/sync/semaphore"

	"larder/budget"
	"larder/internal/memo"
)

const (
	// arrivingBytes is for all the large bodies that are held as they came.
	arrivingBytes = 3 * maxImportBytes
	// handledBytes is for those being decoded and parsed, which takes several times their size.
	handledBytes = maxImportBytes
	// uploadWait is the longest that a large body waits for each of the two.
	uploadWait = 30 * time.Second
)

// uploads bounds by bytes the memory for request bodies above the usual limit, which only imports may have.
type uploads struct {
	arriving, handled *semaphore.Weighted
	// A token's user sends one at a time, so that their slow uploads cannot take all the room.
	lanes memo.InUse[*semaphore.Weighted]
}

func newUploads() *uploads {
	return &uploads{arriving: semaphore.NewWeighted(arrivingBytes), handled: semaphore.NewWeighted(handledBytes)}
}

// admit lets a large body on to its route once there is room for it.
func (u *uploads) admit(c *gin.Context) {
	request := c.Request
	if !takesLargeBody(c) || !isLarge(request) {
		return
	}
	size := int64(maxImportBytes)
	if request.ContentLength > 0 {
		size = min(size, request.ContentLength)
	}
	if person := budget.PersonOf(request.Context()); person.Limited {
		lane, _, leave := u.lanes.Join(person.ID, func() *semaphore.Weighted { return semaphore.NewWeighted(1) })
		defer leave()
		if !awaitRoom(c, lane, 1) {
			return
		}
		defer lane.Release(1)
	}
	if !awaitRoom(c, u.arriving, size) {
		return
	}
	defer u.arriving.Release(size)
	// The wait was ours, and does not count against the sender. Only a test's writer has no deadline to set.
	_ = http.NewResponseController(c.Writer).SetReadDeadline(time.Now().Add(bodyTimeout))
	size = readAhead(request, size)
	if awaitRoom(c, u.handled, size) {
		defer u.handled.Release(size)
		c.Next()
	}
}

func takesLargeBody(c *gin.Context) bool {
	return strings.HasPrefix(c.FullPath(), importsPath) && (c.Request.Method == http.MethodPost || c.Request.Method == http.MethodPut)
}

func isLarge(request *http.Request) bool {
	if request.ContentLength < 0 {
		return readAhead(request, maxBodyBytes) == maxBodyBytes
	}
	return request.ContentLength > maxBodyBytes
}

// readAhead brings up to limit bytes of a body into memory, and returns how many came.
// The route still reads the body from its start, and meets any error where it was.
func readAhead(request *http.Request, limit int64) int64 {
	start, err := io.ReadAll(io.LimitReader(request.Body, limit))
	rest := io.Reader(request.Body)
	if err != nil {
		rest = failedReader{err}
	}
	request.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), rest))
	return int64(len(start))
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// awaitRoom answers the request itself when no room comes.
func awaitRoom(c *gin.Context, room *semaphore.Weighted, size int64) bool {
	ctx, cancel := context.WithTimeout(c.Request.Context(), uploadWait)
	defer cancel()
	if room.Acquire(ctx, size) != nil {
		abort(c, tooMany("Too many large pages are being sent at once. Try again in a moment.", 5*time.Second))
		return false
	}
	return true
}
