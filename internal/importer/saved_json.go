package importer

import "encoding/json"

// MarshalJSON gives the title even when the page had none, since the API promises one on every recipe.
func (s Saved) MarshalJSON() ([]byte, error) {
	type fields Saved
	return json.Marshal(struct {
		fields
		Title string `json:"title"`
	}{fields(s), s.Title})
}
