// Package thumbnail turns a publisher's picture into a small JPEG, in pure Go
// and in bounded memory.
package thumbnail

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"

	"github.com/kovidgoyal/imaging"
)

// Accept is the request header that asks for the formats that Make reads.
const Accept = "image/jpeg, image/png, image/gif, image/webp"

const (
	longestSide = 480
	quality     = 82

	maxPixels = 25_000_000 // Room for a camera's 6000 by 4000.
	// maxSide bounds the resizer's work, which grows with each side however thin the picture.
	maxSide = 16_384
)

var (
	// ErrFormat means that the data is in none of the formats of Accept.
	ErrFormat = errors.New("the image is not a JPEG, PNG, GIF or WebP")
	// ErrTooLarge is wrapped by the errors that name a limit.
	ErrTooLarge = errors.New("the image is too large")
)

// decodeSlots lets two pictures be in memory at once, however many hosts are being polled.
var decodeSlots = make(chan struct{}, 2)

// Make returns a JPEG of the picture's first frame: upright, on white where it
// is transparent, without metadata, and shrunk to at most 480 pixels a side.
func Make(data []byte) ([]byte, error) {
	source, err := identify(data)
	if err != nil {
		return nil, err
	}
	return source.thumbnail()
}

func (s source) thumbnail() (encoded []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			encoded, err = nil, fmt.Errorf("the %s image is damaged: %v", s.format, cause)
		}
	}()
	if err := s.checkSize(); err != nil {
		return nil, err
	}
	decodeSlots <- struct{}{}
	defer func() { <-decodeSlots }()

	full, err := s.decode(bytes.NewReader(s.data))
	if err != nil {
		return nil, s.damaged(err)
	}
	if full.Bounds().Empty() {
		return nil, s.damaged(errors.New("it has no pixels"))
	}
	small := onWhite(imaging.Fit(full, longestSide, longestSide, imaging.CatmullRom))
	var out bytes.Buffer
	if err := jpeg.Encode(&out, upright(small, s.exif), &jpeg.Options{Quality: quality}); err != nil {
		return nil, fmt.Errorf("encode the thumbnail: %w", err)
	}
	return out.Bytes(), nil
}

func (s source) checkSize() error {
	size, err := s.config(bytes.NewReader(s.data))
	if err != nil {
		return s.damaged(err)
	}
	if max(size.Width, size.Height) > maxSide || size.Width*size.Height > maxPixels {
		return fmt.Errorf("%w: it is %d by %d, and the limits are %d pixels a side and %d megapixels",
			ErrTooLarge, size.Width, size.Height, maxSide, maxPixels/1_000_000)
	}
	return nil
}

func (s source) damaged(cause error) error {
	return fmt.Errorf("the %s image is damaged: %w", s.format, cause)
}

func onWhite(picture image.Image) image.Image {
	flat := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, picture, picture.Bounds().Min, draw.Over)
	return flat
}
