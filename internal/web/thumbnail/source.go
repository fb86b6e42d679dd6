package thumbnail

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"

	"github.com/kovidgoyal/imaging/jpeg"
)

// maxJPEGScans is far above the dozen that encoders write. Each scan, however
// short, costs a pass over the whole picture.
const maxJPEGScans = 256

// A source is a picture paired with a decoder that reads only its first frame.
// imaging.Decode is not used: it decodes every frame of an animation, accepts
// more formats, and fails on damaged metadata.
type source struct {
	format string
	data   []byte
	exif   []byte
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

const pngSignature = "\x89PNG\r\n\x1a\n"

func identify(data []byte) (source, error) {
	has := func(offset int, magic string) bool {
		return len(data) >= offset && bytes.HasPrefix(data[offset:], []byte(magic))
	}
	switch {
	case has(0, "\xff\xd8\xff"):
		if bytes.Count(data, []byte{0xff, startOfScan}) > maxJPEGScans {
			return source{}, fmt.Errorf("%w: it has more than %d scans", ErrTooLarge, maxJPEGScans)
		}
		// This decoder reads chroma subsamplings that the standard library's does not.
		return source{"JPEG", data, jpegEXIF(data), jpeg.DecodeConfig, jpeg.Decode}, nil
	case has(0, pngSignature):
		return source{"PNG", data, pngEXIF(data), png.DecodeConfig, png.Decode}, nil
	case has(0, "GIF87a"), has(0, "GIF89a"):
		return source{"GIF", data, nil, gif.DecodeConfig, gif.Decode}, nil
	case has(0, "RIFF") && has(8, "WEBP"):
		return webpSource(data), nil
	}
	return source{}, ErrFormat
}

const (
	startOfScan = 0xda
	app1        = 0xe1
)

func jpegEXIF(data []byte) []byte {
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if rest[1] == app1 && bytes.HasPrefix(rest[4:end], exifPrefix) {
			return rest[4:end]
		}
		rest = rest[end:]
	}
	return nil
}

func pngEXIF(data []byte) []byte {
	const framing = 12 // Length, name and checksum.
	for rest := data[len(pngSignature):]; len(rest) >= framing; {
		size := uint64(binary.BigEndian.Uint32(rest))
		if size > uint64(len(rest)-framing) {
			break
		}
		if string(rest[4:8]) == "eXIf" {
			return rest[8 : 8+size]
		}
		rest = rest[framing+size:]
	}
	return nil
}
