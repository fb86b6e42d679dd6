package cache

import (
	"encoding/json"
	"time"

	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

// Entry is what is known about a shared copy without reading it. The entries
// that a Store returns are shared: do not modify them.
type Entry struct {
	ID    string `json:"id"`
	URL   string `json:"url"`
	Agent string `json:"agent"`
	Title string `json:"title"`
	// Dishes are the keys of the searches that this copy answers.
	Dishes    []string `json:"dishes,omitempty"`
	Thumbnail string   `json:"thumbnail,omitempty"`
	// ThumbnailOf is the address of the image that the thumbnail was made of.
	ThumbnailOf string    `json:"thumbnail_of,omitempty"`
	KeptAt      time.Time `json:"kept_at"`
	// SeenAt is when the page last answered with this content.
	SeenAt       time.Time `json:"seen_at"`
	ServedAt     time.Time `json:"served_at"`
	FailedAt     time.Time `json:"failed_at,omitzero"`
	FailingSince time.Time `json:"failing_since,omitzero"`
	// UnavailableAfter is zero unless the page names a time from which no copy of it may be held.
	UnavailableAfter time.Time `json:"unavailable_after,omitzero"`
}

// Lapsed reports whether the time has come that the page names in unavailable_after.
func (e *Entry) Lapsed() bool {
	return !e.UnavailableAfter.IsZero() && !time.Now().Before(e.UnavailableAfter)
}

// Origin returns the scheme, host and port of the copy's page.
func (e *Entry) Origin() string {
	origin, _ := sitekey.Split(e.URL)
	return origin
}

// Host returns the host name of the copy's page.
func (e *Entry) Host() string { return sitekey.Host(e.URL) }

// AgentAtOrigin is an origin from which an agent has made copies, or to which it has gone.
type AgentAtOrigin struct {
	Origin string `json:"origin"`
	Agent  string `json:"agent"`
}

// Content is the stored body of a copy.
type Content struct {
	Recipe     recipe.Recipe   `json:"recipe"`
	Markup     json.RawMessage `json:"markup,omitempty"`
	Validators Validators      `json:"validators,omitzero"`
	// NoThumbnail says that the page asks for its images not to be kept.
	NoThumbnail bool `json:"no_thumbnail,omitempty"`
	// NoDescription and NoImage say that the page asks for these not to be shown. The store leaves them out of Recipe.
	NoDescription bool `json:"no_description,omitempty"`
	NoImage       bool `json:"no_image,omitempty"`
	// MaxDescription, unless 0, is how many characters of the description the page lets us show. The store cuts it.
	MaxDescription int `json:"max_description,omitempty"`
	// Extractor is the version of the code that read the page. The store fills it in.
	Extractor int `json:"extractor,omitempty"`
}

// storedContent keeps the recipe's StepFoods, which its own JSON, the API's, leaves out.
type storedContent struct {
	plainContent
	StepFoods []string `json:"step_foods,omitempty"`
}

type plainContent Content

// MarshalJSON gives the stored form.
func (c Content) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedContent{plainContent(c), c.Recipe.StepFoods})
}

// UnmarshalJSON reads the stored form.
func (c *Content) UnmarshalJSON(data []byte) error {
	var stored storedContent
	err := json.Unmarshal(data, &stored)
	*c = Content(stored.plainContent)
	c.Recipe.StepFoods = stored.StepFoods
	return err
}

// Validators are a response's headers for a later conditional request, unchanged.
type Validators struct {
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
}

type storedEntry struct {
	Entry
	// The profile that was made last, and those of the vocabularies that other replicas may still have.
	profile
	OtherProfiles []profile `json:"other_profiles,omitempty"`
}

type copyRef struct {
	ID    string `json:"id"`
	Agent string `json:"agent"`
}
