package extract

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strings"

	"larder/internal/kitchen/parse"
)

var (
	sizeInURL    = regexp.MustCompile(`(?:^|\D)(\d{2,4})x(\d{2,4})(?:\D|$)`)
	resizeParam  = regexp.MustCompile(`[?&](?:resize|fit|size)=(\d{2,4})(?:,|%2c|:)(\d{2,4})`)
	widthInURL   = regexp.MustCompile(`[?&/,](?:w|width|wid)[=_-](\d{2,4})\b`)
	heightInURL  = regexp.MustCompile(`[?&/,](?:h|height|hei)[=_-](\d{2,4})\b`)
	renditionEnd = regexp.MustCompile(`(-\d+x\d+)+$`)
	nextURL      = regexp.MustCompile(`,\s*(https?://)`)
	notAPhoto    = regexp.MustCompile(`(^|[^a-z])(logos?|(fav)?icon|placeholder|avatar)([^a-z]|$)|logo\.\w+$|\.(svg|ico)$`)
)

type picture struct {
	url  string
	area int
}

// bestImage returns the largest picture that is not a logo. Among equals the first wins.
func bestImage(base *url.URL, properties ...*node) string {
	var pictures []picture
	largest := map[string]int{} // by original
	for _, property := range properties {
		seen := 0
		for value := range property.values() {
			seen++
			if seen > maxHeadEntries {
				break
			}
			for _, ref := range imageRefs(value) {
				if address := absoluteURL(base, ref); address != "" && !isLogo(address) {
					p, from := picture{address, area(value, address)}, original(address)
					pictures, largest[from] = append(pictures, p), max(largest[from], p.area)
				}
			}
		}
	}
	var best picture
	for _, p := range pictures {
		// An original states no size, but is larger than the renditions made from it.
		if p.area == 0 && largest[p.url] > 0 {
			p.area = largest[p.url] + 1
		}
		if best.url == "" || p.area > best.area {
			best = p
		}
	}
	return best.url
}

// imageRefs returns an image's URL, or the several that a template joined with commas.
func imageRefs(image *node) []string {
	image = cmp.Or(image.get("url", "contentUrl"), image)
	if image.kind == literalKind {
		return nil // the false of a post without a picture
	}
	refs := nextURL.ReplaceAllString(cmp.Or(image.raw(), image.id()), "\x00$1")
	return strings.SplitN(refs, "\x00", maxHeadEntries)
}

// original returns the address of a picture without the size that a rendition adds to it.
func original(address string) string {
	file, _, _ := strings.Cut(address, "?")
	extension := path.Ext(file)
	return renditionEnd.ReplaceAllString(strings.TrimSuffix(file, extension), "") + extension
}

func isLogo(address string) bool {
	file, _, _ := strings.Cut(strings.ToLower(address), "?")
	return notAPhoto.MatchString(path.Base(file)) || strings.Contains(file, "/logo/") || strings.Contains(file, "/logos/")
}

// area returns a picture's pixels, as declared or as its URL says, or 0.
func area(image *node, address string) int {
	width, height := count(image.get("width")), count(image.get("height"))
	if width == 0 {
		width, height = sizeFromURL(strings.ToLower(address))
	}
	return cmp.Or(width, height) * cmp.Or(height, width)
}

func sizeFromURL(address string) (width, height int) {
	if m := resizeParam.FindStringSubmatch(address); m != nil {
		return pixels(m[1]), pixels(m[2])
	}
	if m := widthInURL.FindStringSubmatch(address); m != nil {
		if h := heightInURL.FindStringSubmatch(address); h != nil {
			height = pixels(h[1])
		}
		return pixels(m[1]), height
	}
	if all := sizeInURL.FindAllStringSubmatch(address, -1); all != nil {
		m := all[len(all)-1]
		return pixels(m[1]), pixels(m[2])
	}
	return 0, 0
}

func pixels(text string) int { return int(parse.FirstNumber(text, false)) }
