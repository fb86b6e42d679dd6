package thumbnail

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

const (
	riffHeaderSize  = 12
	chunkHeaderSize = 8
	frameHeaderSize = 16 // Position, size and timing, before an animation frame's own chunks.
)

// webpSource repacks the first frame as a still picture. That spares decoding
// the other frames, and makes the size that is checked the bitstream's own and
// not what the container claims.
func webpSource(data []byte) source {
	body := data[riffHeaderSize:]
	frame := body
	if first := findChunk(body, "ANMF"); len(first) > frameHeaderSize {
		frame = first[frameHeaderSize:]
	}
	s := source{format: "WebP", exif: findChunk(body, "EXIF"), config: webp.DecodeConfig, decode: webp.Decode}
	if lossless := findChunk(frame, "VP8L"); lossless != nil {
		s.data = webpFile(chunk("VP8L", lossless))
		return s
	}
	lossy := chunk("VP8 ", findChunk(frame, "VP8 "))
	s.data = webpFile(lossy)
	if alpha := findChunk(frame, "ALPH"); alpha != nil {
		s.decode = func(r io.Reader) (image.Image, error) {
			size, err := webp.DecodeConfig(r)
			if err != nil {
				return nil, err
			}
			return webp.Decode(bytes.NewReader(webpFile(alphaHeader(size), chunk("ALPH", alpha), lossy)))
		}
	}
	return s
}

// alphaHeader is the VP8X chunk that announces an alpha channel.
func alphaHeader(size image.Config) []byte {
	const hasAlpha = 0x10
	w, h := size.Width-1, size.Height-1
	return chunk("VP8X", []byte{hasAlpha, 0, 0, 0, byte(w), byte(w >> 8), byte(w >> 16), byte(h), byte(h >> 8), byte(h >> 16)})
}

// findChunk returns the payload of the first whole RIFF chunk of a name, or nil.
func findChunk(body []byte, wanted string) []byte {
	for rest := body; len(rest) >= chunkHeaderSize; {
		size := uint64(binary.LittleEndian.Uint32(rest[4:]))
		end := chunkHeaderSize + size
		if end > uint64(len(rest)) {
			break
		}
		if string(rest[:4]) == wanted {
			return rest[chunkHeaderSize:end]
		}
		rest = rest[min(end+size%2, uint64(len(rest))):]
	}
	return nil
}

func chunk(name string, payload []byte) []byte {
	header := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(payload)))
	return slices.Concat(header, payload, make([]byte, len(payload)%2))
}

func webpFile(parts ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WEBP"), slices.Concat(parts...)...))
}
