package extract

// Next.js does not write a <Script> as an element, but queues its attributes and
// text for the browser: (self.__next_s=self.__next_s||[]).push([0,{"type":…,"children":…}]).
const nextScriptQueue = "__next_s"

// queuedJSONLD returns the JSON-LD blocks that one such script holds.
func queuedJSONLD(parser *jsonParser, script string) (blocks []string, err error) {
	roots, err := parser.parse(script)
	for _, root := range roots {
		for queued := range root.values() {
			if mediaType(queued.get("type").raw()) == jsonLDType {
				blocks = append(blocks, queued.get("children").raw(), queued.get("dangerouslySetInnerHTML").get("__html").raw())
			}
		}
	}
	return blocks, err
}
