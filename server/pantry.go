package server

import (
	"context"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

type pantryRequest struct {
	Entries  []string `json:"entries" maxItems:"500" nullable:"false" doc:"As typed, or as a receipt or a barcode names them."`
	Language string   `json:"language,omitempty" maxLength:"35" doc:"That of entries, and of the names in the answer. By default the server's."`
}

type pantryEntry struct {
	Entry      string        `json:"entry" doc:"As it was sent."`
	Foods      []pantry.Item `json:"foods" nullable:"false" doc:"The foods that it was read as. Empty when it is no food, or is not recognised."`
	DidYouMean []string      `json:"did_you_mean" nullable:"false" doc:"For an entry without foods, up to three that it may be a slip for."`
}

type pantryAnswer struct {
	Entries []pantryEntry `json:"entries" nullable:"false" doc:"One for each entry, in the order sent."`
}

func (s *server) pantryRoutes() {
	read := cooking.operation("read-pantry", "POST /v1/pantry", "See how pantry entries are read")
	read.Description = "Reads entries as suggestions and search do. Nothing is stored or fetched."
	route(s, read, s.readPantry)
}

func (s *server) readPantry(_ context.Context, in *struct{ Body pantryRequest }) (pantryAnswer, error) {
	if err := checkLists(&in.Body); err != nil {
		return pantryAnswer{}, err
	}
	reader, err := s.readerOf(in.Body.Language)
	if err != nil {
		return pantryAnswer{}, err
	}
	entries := make([]pantryEntry, len(in.Body.Entries))
	for i, text := range in.Body.Entries {
		entries[i] = readEntry(reader, text)
	}
	return pantryAnswer{entries}, nil
}

func readEntry(reader *food.Reader, text string) pantryEntry {
	read := pantryEntry{Entry: text, Foods: []pantry.Item{}, DidYouMean: []string{}}
	for _, e := range pantry.ReadEntries(reader, []string{text}) {
		if e.Food != nil {
			read.Foods = append(read.Foods, pantry.Item{ID: e.Food.ID, Name: reader.Name(e.Food)})
		}
	}
	if len(read.Foods) == 0 {
		read.DidYouMean = pantry.Near(reader, text)
	}
	return read
}
