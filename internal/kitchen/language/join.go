package language

// Compound returns the word that two words make when they are written
// together, or Unknown. They are given by their Keys.
func (l *Language) Compound(first, second string) WordID {
	var buf [longestWord]byte
	for i := -1; i < len(l.links); i++ {
		link := ""
		if i >= 0 {
			link = l.links[i]
		}
		if f, _ := l.find(append(append(append(buf[:0], first...), link...), second...)); f.id != Unknown {
			return f.id
		}
	}
	return Unknown
}
