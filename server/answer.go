package server

import (
	"encoding/json"
	"net/http"
	"strconv"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"larder/internal/kitchen/pantry"
	"larder/internal/memo"
	"larder/internal/recipe"
	"larder/internal/suggest"
)

// answerWriter sends suggestions as encoding/json would, but encodes each card only once,
// since that was most of what a warm request cost.
type answerWriter struct {
	// A stored recipe is never modified, so its address stands for its content.
	cards   memo.Cache[*recipe.Card, []byte]
	buffers sync.Pool
}

func newAnswerWriter() *answerWriter {
	const cardsKept, usualAnswer = 4096, 16 << 10
	return &answerWriter{
		cards:   memo.New[*recipe.Card, []byte](cardsKept),
		buffers: sync.Pool{New: func() any { return new(make([]byte, 0, usualAnswer)) }},
	}
}

// write sends the whole answer at once, for a handler that has work to do after it.
func (w *answerWriter) write(ctx huma.Context, answer suggest.Answer) {
	buffer := w.buffers.Get().(*[]byte)
	defer w.buffers.Put(buffer)
	*buffer = w.appendAnswer((*buffer)[:0], answer)
	ctx.SetHeader("Content-Type", "application/json")
	ctx.SetHeader("Content-Length", strconv.Itoa(len(*buffer)))
	ctx.SetStatus(http.StatusOK)
	// The only failure is a client that has gone.
	_, _ = ctx.BodyWriter().Write(*buffer)
}

func (w *answerWriter) appendAnswer(b []byte, answer suggest.Answer) []byte {
	b = appendList(append(b, `{"suggestions":`...), answer.Suggestions, w.appendSuggestion)
	// The summary's fields follow in the same object.
	return append(append(append(b, ','), encoded(answer.Summary)[1:]...), '\n')
}

func (w *answerWriter) appendSuggestion(b []byte, s suggest.Suggestion) []byte {
	card, known := w.cards.GetIfPresent(s.Recipe)
	if !known {
		card = encoded(s.Recipe)
		w.cards.Set(s.Recipe, card)
	}
	b = appendString(append(b, `{"dish":`...), s.Dish)
	b = appendString(append(b, `,"from":`...), s.From)
	b = append(append(b, `,"recipe":`...), card...)
	b = appendList(append(b, `,"have":`...), s.Have, appendItem)
	b = appendList(append(b, `,"missing":`...), s.Missing, appendMissing)
	return append(b, '}')
}

func appendItem(b []byte, item pantry.Item) []byte {
	return appendMissing(b, pantry.Missing{Item: item})
}

func appendMissing(b []byte, m pantry.Missing) []byte {
	b = appendString(append(b, `{"id":`...), m.ID)
	b = appendString(append(b, `,"name":`...), m.Name)
	if len(m.Substitutes) > 0 {
		b = appendList(append(b, `,"substitutes":`...), m.Substitutes, appendItem)
	}
	return append(b, '}')
}

func appendList[T any](b []byte, list []T, appendOne func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, value := range list {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendOne(b, value)
	}
	return append(b, ']')
}

// appendString leaves to encoding/json any text that is more than plain words.
func appendString(b []byte, text string) []byte {
	for _, c := range []byte(text) {
		if letter := c | ' '; (letter < 'a' || letter > 'z') && c != ' ' && c != '-' {
			return append(b, encoded(text)...)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}

// encoded is for values that JSON can always hold.
func encoded[T any](value T) []byte {
	b, _ := json.Marshal(value)
	return b
}
