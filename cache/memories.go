package cache

import (
	"context"
	"time"

	"larder/internal/recipe"
)

// Memory is a refusal or a permanent redirect that is remembered for a while.
type Memory struct {
	Reason  recipe.Reason `json:"reason,omitempty"`
	Detail  string        `json:"detail,omitempty"`
	MovedTo string        `json:"moved_to,omitempty"`
	// Passing says that the refusal is worth trying again once it is forgotten.
	Passing bool `json:"passing,omitempty"`
	// Dish says that the subject is a search with no result, not a page.
	Dish  bool      `json:"dish,omitempty"`
	Until time.Time `json:"until"`
}

// Refusal returns the remembered refusal.
func (m *Memory) Refusal() *recipe.Refusal {
	refusal := &recipe.Refusal{Reason: m.Reason, Detail: m.Detail}
	if m.Passing {
		refusal.RetryAfter = time.Until(m.Until)
	}
	return refusal
}

// Remember stores a memory. Only a digest of its subject is kept.
func (s *Store) Remember(ctx context.Context, subject string, memory Memory) error {
	return s.update(ctx, func(tx *txn) error {
		memories.put(tx, digest(subject), memory)
		return nil
	})
}

// Recall returns the memory of a subject, or nil when there is none or it has run out.
func (s *Store) Recall(subject string) *Memory {
	if memory := lookUp(s.mirror, s.mirror.memories, digest(subject)); memory != nil && time.Now().Before(memory.Until) {
		return memory
	}
	return nil
}
