package extract

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"larder/internal/recipe"
)

// jsonParser reads JSON as templates write it: with comments, CDATA wrappers,
// stray or missing commas, raw line breaks, bare quotes and unknown escapes in
// strings, single quotes, unquoted names and missing final brackets.
// encoding/json stops at each of these.
type jsonParser struct {
	rest string
	// values counts over all of a page's blocks.
	values int
	// cutShort is set once the text has ended inside a value.
	cutShort bool
	// err is set once a limit is passed. Nothing is read after that.
	err error
}

var (
	// encodedTwice finds a block that was written as a JSON string.
	encodedTwice = regexp.MustCompile(`^\s*"?(?:[\s\[]|\\[nrt])*\{(?:\s|\\[nrt])*\\"`)
	moreMembers  = regexp.MustCompile(`^,\s*"[\w@:]+"\s*:`)
)

// parse returns the objects and lists in one block.
func (p *jsonParser) parse(block string) []*node {
	if !strings.Contains(block, `"`) {
		block = unescape(block) // a template escaped the whole block as HTML
	}
	if encodedTwice.MatchString(block[:min(len(block), maxShortField)]) {
		block = unescapeJSON(block)
	}
	p.rest, p.cutShort = block, false
	var roots []*node
	for p.skipSpace(); p.rest != "" && p.err == nil; p.skipSpace() {
		if rest, wrapped := strings.CutPrefix(p.rest, "<![CDATA["); wrapped {
			p.rest = rest
		} else if p.rest[0] == '{' || p.rest[0] == '[' {
			roots = append(roots, p.value(1, false))
		} else if last := len(roots) - 1; p.rest[0] == ',' && last >= 0 && roots[last].kind == objectKind && moreMembers.MatchString(p.rest) {
			// One bracket too many closed the object early.
			roots[last].children = append(roots[last].children, p.container(objectKind, 1).children...)
		} else {
			p.rest = p.rest[1:]
		}
	}
	return roots
}

func (p *jsonParser) skipSpace() {
	for p.rest != "" {
		switch c := p.rest[0]; {
		case c <= ' ':
			p.rest = p.rest[1:]
		case c != '/' && c < utf8.RuneSelf:
			return
		case strings.HasPrefix(p.rest, "\u00a0"):
			p.rest = p.rest[len("\u00a0"):]
		case strings.HasPrefix(p.rest, "//<![CDATA["):
			p.rest = p.rest[len("//"):] // minifiers drop the line break after it
		case strings.HasPrefix(p.rest, "//"):
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		case strings.HasPrefix(p.rest, "/*"):
			_, p.rest, _ = strings.Cut(p.rest[2:], "*/")
		default:
			return
		}
	}
}

func (p *jsonParser) value(depth int, inList bool) *node {
	p.values++
	p.err = checkDataLimits(depth, p.values)
	if p.err != nil {
		p.rest = ""
	}
	if p.rest == "" {
		return &node{kind: nullKind}
	}
	switch p.rest[0] {
	case '{':
		return p.container(objectKind, depth)
	case '[':
		return p.container(listKind, depth)
	case '"', '\'':
		return &node{text: p.quoted(func(after string) bool { return endsValue(after, inList) })}
	}
	switch word := p.bare(",]}\n\""); {
	case word == "" || word == "null" || word == "undefined" || word == "None" || word == "NaN":
		return &node{kind: nullKind}
	case json.Valid([]byte(word)):
		return &node{kind: literalKind, text: word}
	default:
		return &node{text: word}
	}
}

func checkDataLimits(depth, values int) error {
	switch {
	case depth > maxDataDepth:
		return recipe.Refuse(recipe.TooLarge, "The page's structured data is nested deeper than %d levels.", maxDataDepth)
	case values > maxDataValues:
		return recipe.Refuse(recipe.TooLarge, "The page's structured data has more than %d values.", maxDataValues)
	}
	return nil
}

func (p *jsonParser) container(kind kind, depth int) *node {
	n := &node{kind: kind}
	p.rest = p.rest[1:]
	for p.skipSpace(); p.rest != ""; p.skipSpace() {
		switch p.rest[0] {
		case '}', ']':
			p.rest = p.rest[1:]
			return n
		case ',', ';':
			p.rest = p.rest[1:]
			continue
		}
		key := ""
		if kind == objectKind {
			key = p.key()
		}
		child := p.value(depth+1, kind == listKind)
		child.key = key
		// Half of a list of steps must not pass for the whole.
		if !p.cutShort || kind == listKind || child.keyed("graph") || child.keyed(partKeys...) {
			n.children = append(n.children, child)
		}
	}
	p.cutShort = true
	return n
}

func (p *jsonParser) key() (key string) {
	if p.rest[0] == '"' || p.rest[0] == '\'' {
		key = p.quoted(func(string) bool { return true })
	} else {
		key = p.bare(":,{}[]\n")
	}
	p.skipSpace()
	p.rest = strings.TrimPrefix(p.rest, ":")
	p.skipSpace()
	return key
}

func (p *jsonParser) bare(stops string) string {
	end := strings.IndexAny(p.rest, stops)
	if end < 0 {
		end = len(p.rest)
	}
	word, _, _ := strings.Cut(p.rest[:end], " /")
	p.rest = p.rest[end:]
	return strings.TrimSpace(word)
}

// quoted reads a string. A quote closes it only if closes accepts what follows.
func (p *jsonParser) quoted(closes func(after string) bool) string {
	quote, text, escaped := p.rest[0], p.rest[1:], false
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i, escaped = i+1, true
		} else if text[i] == quote && closes(text[i+1:]) {
			p.rest = text[i+1:]
			if escaped {
				return unescapeJSON(text[:i])
			}
			return text[:i]
		}
	}
	p.rest, p.cutShort = "", true
	return ""
}

// endsValue tells a string's closing quote from a bare one, as in `a 9" pan`, by the text after it.
func endsValue(after string, inList bool) bool {
	next := strings.TrimLeft(after, " \t\r\n\u00a0")
	if next == "" || startsComment(next) {
		return true
	}
	switch next[0] {
	case '}', ']':
		return true
	case ',', ';':
		return startsMember(strings.TrimLeft(next[1:], " \t\r\n\u00a0,"), inList)
	case '"', '{':
		// A comma is missing, unless this is the doubled quote of `say "done""`.
		gap := after[:len(after)-len(next)]
		startsNextItem := inList && gap != "" && len(next) > 1 && strings.IndexByte(",] \r\n", next[1]) < 0
		return strings.Contains(gap, "\n") || looksLikeKey(next) || startsNextItem
	}
	return false
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

func startsMember(text string, inList bool) bool {
	if text == "" || strings.IndexByte(`"'{[}]`, text[0]) >= 0 || startsComment(text) {
		return true
	}
	if !inList {
		return looksLikeKey(text)
	}
	text = text[:min(len(text), longestKey)]
	if end := strings.IndexAny(text, ",]"); end >= 0 {
		return json.Valid([]byte(text[:end])) || strings.HasPrefix(text, "undefined")
	}
	return false
}

const longestKey = 48

func looksLikeKey(text string) bool {
	key, _, found := strings.Cut(text[:min(len(text), longestKey)], ":")
	key = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(key), `"`), `"`)
	return found && key != "" && !strings.ContainsAny(key, " \",\n")
}

func unescapeJSON(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found || after == "" {
			return out.String()
		}
		if r, ok := hexRune(after); ok {
			text = after[5:]
			if low, ok := hexRune(strings.TrimPrefix(text, `\`)); ok && text[0] == '\\' && utf16.DecodeRune(r, low) != utf8.RuneError {
				r, text = utf16.DecodeRune(r, low), text[6:]
			}
			out.WriteRune(r)
			continue
		}
		if i := strings.IndexByte("nrtbf", after[0]); i >= 0 {
			out.WriteByte("\n\r\t\b\f"[i])
		} else {
			out.WriteByte(after[0])
		}
		text = after[1:]
	}
}

// hexRune reads the "u00e9" at the start of text.
func hexRune(text string) (rune, bool) {
	if len(text) < 5 || text[0] != 'u' {
		return 0, false
	}
	code, err := strconv.ParseUint(text[1:5], 16, 16)
	return rune(code), err == nil
}
