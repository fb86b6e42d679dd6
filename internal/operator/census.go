package operator

import (
	"sync"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/rank"
	"larder/internal/store/usage"
)

// Census counts copies by language and course as they come and go, so that an overview reads none of them.
type Census struct {
	mu     sync.Mutex
	copies map[kind]int
}

type kind struct {
	language string
	courses  dish.Courses
}

// NewCensus returns an empty census.
func NewCensus() *Census { return &Census{copies: map[kind]int{}} }

// Replace counts a copy's new profile in place of its old one. Either may be nil.
func (c *Census) Replace(old, fresh *rank.Profile) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old != nil {
		c.copies[kind{old.Language(), old.Courses}]--
	}
	if fresh != nil {
		c.copies[kind{fresh.Language(), fresh.Courses}]++
	}
}

func (c *Census) count() (byLanguage, byCourse []Group) {
	languages, courses := usage.Tally{}, usage.Tally{}
	c.mu.Lock()
	defer c.mu.Unlock()
	for of, copies := range c.copies {
		if copies == 0 {
			continue
		}
		languages[of.language] += copies
		for _, course := range of.courses.Names() {
			courses[course] += copies
		}
	}
	return groupsOf(languages), groupsOf(courses)
}

func groupsOf(copies usage.Tally) []Group {
	groups := []Group{}
	for _, name := range copies.Commonest(len(copies)) {
		groups = append(groups, Group{Name: name, Copies: copies[name]})
	}
	return groups
}
