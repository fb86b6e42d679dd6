package thumbnail

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

var (
	red   = color.RGBA{255, 0, 0, 255}
	white = color.RGBA{255, 255, 255, 255}
)

// redCorner is transparent but for its top left quarter.
func redCorner(width, height int) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, image.Rect(0, 0, width/2, height/2+1), image.NewUniform(red), image.Point{}, draw.Src)
	return picture
}

func asPNG(picture image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.Bytes()
}

func asJPEG(picture image.Image) []byte {
	var out bytes.Buffer
	_ = jpeg.Encode(&out, picture, nil)
	return out.Bytes()
}

// animatedGIF has one red frame, then many blue ones.
func animatedGIF(side, frames int) []byte {
	encode := func(fills ...color.Color) []byte {
		animation := &gif.GIF{Delay: make([]int, len(fills)), LoopCount: -1}
		for _, fill := range fills {
			animation.Image = append(animation.Image, image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{fill}))
		}
		var out bytes.Buffer
		_ = gif.EncodeAll(&out, animation)
		return bytes.TrimSuffix(out.Bytes(), []byte(";"))
	}
	first := encode(red)
	blue := encode(red, color.RGBA{0, 0, 255, 255})[len(first):]
	return slices.Concat(first, bytes.Repeat(blue, frames-1), []byte(";"))
}

func fixture(tb testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func made(t *testing.T, data []byte) image.Image {
	t.Helper()
	out, err := Make(data)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := jpeg.Decode(bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func near(got color.Color, want color.RGBA) bool {
	c := color.RGBAModel.Convert(got).(color.RGBA)
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(c.R, want.R), apart(c.G, want.G), apart(c.B, want.B)) < 40
}

func TestFormatsAndSizes(t *testing.T) {
	for name, c := range map[string]struct {
		data          []byte
		width, height int
		bottomRight   color.RGBA
	}{
		"wide JPEG":            {asJPEG(redCorner(960, 600)), 480, 300, color.RGBA{}},
		"tall transparent PNG": {asPNG(redCorner(300, 600)), 240, 480, white},
		"small PNG":            {asPNG(redCorner(40, 30)), 40, 30, white},
		"one-line PNG":         {asPNG(redCorner(5000, 1)), 480, 1, white},
		"animated GIF":         {animatedGIF(50, 3), 50, 50, red},
		"lossy WebP":           {fixture(t, "lossy.webp"), 64, 32, red},
		"lossless WebP":        {fixture(t, "lossless.webp"), 64, 32, red},
		"transparent WebP":     {fixture(t, "alpha.webp"), 64, 32, white},
		"animated WebP":        {fixture(t, "animated.webp"), 64, 32, red},
	} {
		t.Run(name, func(t *testing.T) {
			got := made(t, c.data)
			if got.Bounds().Size() != image.Pt(c.width, c.height) {
				t.Fatalf("size %v", got.Bounds().Size())
			}
			if first, last := got.At(0, 0), got.At(c.width-1, c.height-1); !near(first, red) || !near(last, c.bottomRight) {
				t.Errorf("corners %v and %v", first, last)
			}
		})
	}
}

func pngChunk(name string, payload []byte) []byte {
	body := append([]byte(name), payload...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(payload))), body...), crc32.ChecksumIEEE(body))
}

func TestOrientation(t *testing.T) {
	const afterIHDR = 33
	// Where the stored top left corner is shown; 9 is no orientation.
	for value, corner := range map[byte]image.Point{
		1: {0, 0}, 2: {63, 0}, 3: {63, 31}, 4: {0, 31}, 5: {0, 0}, 6: {31, 0}, 7: {31, 63}, 8: {0, 63}, 9: {0, 0},
	} {
		big := append([]byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), value, 0, 0)
		little := append([]byte("II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00"), value, 0, 0, 0)
		j, p := asJPEG(redCorner(64, 32)), asPNG(redCorner(64, 32))
		for format, data := range map[string][]byte{
			"JPEG": slices.Concat(j[:2], []byte{0xff, app1, 0, byte(len(big) + 2)}, big, j[2:]),
			"PNG":  slices.Concat(p[:afterIHDR], pngChunk("eXIf", little), p[afterIHDR:]),
		} {
			got := made(t, data)
			if turned := got.Bounds().Dx() == 32; turned != (value >= 5 && value <= 8) || !near(got.At(corner.X, corner.Y), red) {
				t.Errorf("%s, orientation %d: size %v, corner %v", format, value, got.Bounds().Size(), got.At(corner.X, corner.Y))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	hugePNG := append([]byte(pngSignature), pngChunk("IHDR", []byte("\x00\x00\x27\x10\x00\x00\x27\x10\x08\x02\x00\x00\x00"))...)
	hugeInSmallCanvas := webpFile(alphaHeader(image.Config{Width: 1, Height: 1}), chunk("VP8L", []byte("\x2f\xff\xff\xff\x0f")))
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":      {nil, ErrFormat.Error()},
		"SVG":        {[]byte("<svg/>"), ErrFormat.Error()},
		"Netpbm":     {[]byte("P1 1 1 1"), ErrFormat.Error()},
		"huge PNG":   {hugePNG, "10000 by 10000"},
		"huge GIF":   {[]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"), "65535 by 65535"},
		"huge WebP":  {hugeInSmallCanvas, "16384 by 16384"},
		"many scans": {append(asJPEG(redCorner(8, 8)), bytes.Repeat([]byte{0xff, startOfScan}, 1000)...), "scans"},
		"cut PNG":    {asPNG(redCorner(64, 64))[:60], "damaged"},
		"cut WebP":   {fixture(t, "lossy.webp")[:30], "damaged"},
	} {
		if _, err := Make(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestLaterFramesAreNotDecoded(t *testing.T) {
	data := animatedGIF(400, 5000) // 800 MB of frames.
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	made(t, data)
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 20<<20 {
		t.Errorf("allocated %d bytes", spent)
	}
}

func TestTwoDecodesAtOnceAndPanicsFreeTheirSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// synctest only sees waits on channels that were made inside it.
		outside := decodeSlots
		decodeSlots = make(chan struct{}, cap(outside))
		defer func() { decodeSlots = outside }()

		var started atomic.Int32
		release, results := make(chan struct{}), make(chan error)
		s, _ := identify(asPNG(redCorner(8, 8)))
		s.decode = func(io.Reader) (image.Image, error) {
			started.Add(1)
			<-release
			panic("index out of range")
		}
		for range 5 {
			go func() {
				_, err := s.thumbnail()
				results <- err
			}()
		}
		synctest.Wait()
		if started.Load() != 2 {
			t.Errorf("%d decodes at once", started.Load())
		}
		close(release)
		for range 5 {
			if err := <-results; err == nil || errors.Is(err, ErrFormat) {
				t.Errorf("got %v", err)
			}
		}
	})
}

func FuzzMake(f *testing.F) {
	for _, seed := range [][]byte{asPNG(redCorner(8, 8)), asJPEG(redCorner(8, 8)), animatedGIF(8, 2), fixture(f, "alpha.webp"), fixture(f, "animated.webp")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		out, err := Make(data)
		if err != nil {
			return
		}
		if size, err := jpeg.DecodeConfig(bytes.NewReader(out)); err != nil || max(size.Width, size.Height) > longestSide {
			t.Errorf("made %d by %d, %v", size.Width, size.Height, err)
		}
	})
}
