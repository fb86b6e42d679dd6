package removals

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/btree"

	"larder/internal/kv"
)

// summary is what the lists of requests are ordered and counted by, so that a page reads only its own requests.
type summary struct {
	ID        string    `json:"id"`
	Number    int64     `json:"number"`
	Status    Status    `json:"status"`
	CreatedAt time.Time `json:"created_at"`
	DecidedAt time.Time `json:"decided_at,omitzero"`
	// Sender is kept only while the request is pending.
	Sender string `json:"sender,omitempty"`
	Bytes  int    `json:"bytes"`
}

func summarise(r Request, sender string) summary {
	bytes := len(r.Email) + len(r.Message)
	for _, url := range r.URLs {
		bytes += len(url)
	}
	return summary{ID: r.ID, Number: r.Number, Status: r.Status, CreatedAt: r.CreatedAt, DecidedAt: r.DecidedAt, Sender: sender, Bytes: bytes}
}

func oldestFirst(a, b *summary) int {
	return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.ID, b.ID))
}

func latestDecisionFirst(a, b *summary) int {
	return cmp.Or(b.DecidedAt.Compare(a.DecidedAt), oldestFirst(a, b))
}

type list = btree.BTreeG[*summary]

func newList(order func(a, b *summary) int) *list {
	return btree.NewBTreeGOptions(func(a, b *summary) bool { return order(a, b) < 0 }, btree.Options{NoLocks: true})
}

// queue mirrors the summaries.
type queue struct {
	mu   sync.RWMutex
	byID map[string]*summary
	// byStatus also has all of them, under the empty status.
	byStatus map[Status]*list
	decided  *list
	bySender map[string]senderLoad
}

type senderLoad struct{ requests, bytes int }

func newQueue(db *kv.DB) *queue {
	q := &queue{
		byID: map[string]*summary{}, byStatus: map[Status]*list{"": newList(oldestFirst)},
		decided: newList(latestDecisionFirst), bySender: map[string]senderLoad{},
	}
	for _, status := range allStatuses {
		q.byStatus[status] = newList(oldestFirst)
	}
	summaries.Follow(db, func() []string { return slices.Collect(maps.Keys(q.byID)) }, q.set)
	return q
}

func (q *queue) set(id string, s *summary) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if old := q.byID[id]; old != nil {
		delete(q.byID, id)
		q.byStatus[old.Status].Delete(old)
		q.byStatus[""].Delete(old)
		q.decided.Delete(old)
		q.countSender(old, -1)
	}
	if s == nil || q.byStatus[s.Status] == nil {
		return
	}
	q.byID[id] = s
	q.byStatus[s.Status].Set(s)
	q.byStatus[""].Set(s)
	if s.Status != Pending {
		q.decided.Set(s)
	}
	q.countSender(s, +1)
}

func (q *queue) countSender(s *summary, sign int) {
	load := q.bySender[s.Sender]
	load = senderLoad{load.requests + sign, load.bytes + sign*s.Bytes}
	q.bySender[s.Sender] = load
	if load.requests == 0 {
		delete(q.bySender, s.Sender)
	}
}

func (q *queue) lastNumber() int64 {
	q.mu.RLock()
	defer q.mu.RUnlock()
	if last, ok := q.byStatus[""].Max(); ok {
		return last.Number
	}
	return 0
}

// PendingFrom returns how many of a sender's requests wait for a decision, and the bytes of their text.
func (s *Store) PendingFrom(sender string) (requests, bytes int) {
	s.queue.mu.RLock()
	defer s.queue.mu.RUnlock()
	load := s.queue.bySender[sender]
	return load.requests, load.bytes
}

// LongestWait returns how long the oldest undecided request has waited, or 0.
func (s *Store) LongestWait() time.Duration {
	s.queue.mu.RLock()
	defer s.queue.mu.RUnlock()
	if oldest, ok := s.queue.byStatus[Pending].Min(); ok {
		return time.Since(oldest.CreatedAt)
	}
	return 0
}

// After returns up to limit of the requests whose numbers are higher than after, oldest first.
// Unless status is empty, it returns only those that have it.
func (s *Store) After(ctx context.Context, after int64, limit int, status Status) ([]Request, error) {
	return s.read(ctx, func() (found []*summary) {
		s.queue.byStatus[status].Ascend(&summary{Number: after, ID: kv.EndOfKeys}, func(s *summary) bool {
			found = append(found, s)
			return len(found) < limit
		})
		return found
	})
}

// Pending returns a page of the undecided requests, oldest first, and how many there are.
func (s *Store) Pending(ctx context.Context, offset, limit int) (page []Request, total int, err error) {
	return s.page(ctx, s.queue.byStatus[Pending], offset, limit)
}

// Decided returns a page of the decided requests, latest decision first, and how many there are.
func (s *Store) Decided(ctx context.Context, offset, limit int) (page []Request, total int, err error) {
	return s.page(ctx, s.queue.decided, offset, limit)
}

func (s *Store) page(ctx context.Context, of *list, offset, limit int) (page []Request, total int, err error) {
	page, err = s.read(ctx, func() (found []*summary) {
		total = of.Len()
		for i := max(offset, 0); i < total && len(found) < limit; i++ {
			summary, _ := of.GetAt(i)
			found = append(found, summary)
		}
		return found
	})
	return page, total, err
}

// read returns the requests that choose picks from the queue, once that has all that other replicas wrote.
func (s *Store) read(ctx context.Context, choose func() []*summary) ([]Request, error) {
	if err := s.db.CatchUp(ctx); err != nil {
		return nil, err
	}
	var keys []string
	s.queue.mu.RLock()
	for _, chosen := range choose() {
		keys = append(keys, chosen.Status.key(chosen.ID))
	}
	s.queue.mu.RUnlock()
	return kv.Read(ctx, s.db, func(tx *kv.Tx) []Request { return requests.Some(tx, keys) })
}
