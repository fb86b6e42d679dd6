package extract

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strings"
)

var (
	sizeInURL    = regexp.MustCompile(`(?:^|\D)(\d{2,4})x(\d{2,4})(?:\D|$)`)
	resizeParam  = regexp.MustCompile(`[?&](?:resize|fit|size)=(\d{2,4})(?:,|%2c|:)(\d{2,4})`)
	widthInURL   = regexp.MustCompile(`[?&/,](?:w|width|wid)[=_-](\d{2,4})\b`)
	heightInURL  = regexp.MustCompile(`[?&/,](?:h|height|hei)[=_-](\d{2,4})\b`)
	renditionEnd = regexp.MustCompile(`(-\d+x\d+)+$`)
	notAPhoto    = regexp.MustCompile(`(^|[^a-z])(logos?|favicon|placeholder|avatar)([^a-z]|$)|logo\.\w+$|\.(svg|ico)$`)
)

type picture struct {
	url  string
	area int
}

// bestImage returns the largest picture that is not a logo. Among equals the first wins.
func bestImage(base *url.URL, properties ...*node) string {
	var best picture
	seen := 0
	for _, property := range properties {
		for value := range property.values() {
			if seen++; seen > 2*maxHeadEntries {
				break
			}
			address := absoluteURL(base, cmp.Or(value.get("url", "contentUrl").raw(), value.raw(), value.id()))
			if address == "" || isLogo(address) {
				continue
			}
			if p := (picture{address, area(value, address)}); best.url == "" || p.area > best.area {
				best = p
			}
		}
	}
	return best.url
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
		return int(decimal(m[1])), int(decimal(m[2]))
	}
	if m := widthInURL.FindStringSubmatch(address); m != nil {
		if h := heightInURL.FindStringSubmatch(address); h != nil {
			height = int(decimal(h[1]))
		}
		return int(decimal(m[1])), height
	}
	if all := sizeInURL.FindAllStringSubmatch(address, -1); all != nil {
		m := all[len(all)-1]
		return int(decimal(m[1])), int(decimal(m[2]))
	}
	return 0, 0
}
