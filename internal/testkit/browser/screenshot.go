package browser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// Screenshots saves the window at a phone's and a desktop's width, light and dark,
// as NAME-WIDTH-SCHEME.png in the folder that LARDER_SCREENSHOTS names. Without
// that variable it does nothing.
func (p *Page) Screenshots(name string) {
	p.tb.Helper()
	folder := os.Getenv("LARDER_SCREENSHOTS")
	if folder == "" {
		return
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		p.tb.Fatal(err)
	}
	was := Eval[struct {
		Width, Height int64
		Top           float64
		Dark          bool
	}](p, `({Width: innerWidth, Height: innerHeight, Top: scrollY, Dark: matchMedia("(prefers-color-scheme: dark)").matches})`)
	for _, size := range [][2]int64{{390, 844}, {1280, 860}} {
		width := size[0]
		p.Viewport(width, size[1])
		if width == was.Width {
			p.scrollTo(was.Top)
		} else {
			p.scrollTo(0)
		}
		for _, scheme := range []string{"light", "dark"} {
			p.Dark(scheme == "dark")
			Eval[bool](p, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
			file := filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", name, width, scheme))
			if err := os.WriteFile(file, Run(p, chromedp.CaptureScreenshot()), 0o600); err != nil {
				p.tb.Fatal(err)
			}
		}
	}
	p.Viewport(was.Width, was.Height)
	p.Dark(was.Dark)
	p.scrollTo(was.Top)
}

func (p *Page) scrollTo(top float64) {
	p.tb.Helper()
	Eval[bool](p, fmt.Sprintf("scrollTo(0, %f), true", top))
}
