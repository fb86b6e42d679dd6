package food

import (
	"slices"
)

// segment is a run of a line that names at most one food. "2 lemons or limes,
// halved" has three.
type segment struct {
	joiner   role   // what stands between it and the segment before
	joinedBy wordID // the joiner's phrase
	pieces   []piece
	// promisedAfter is what later words say is left out of its food.
	promisedAfter content
}

// cut returns the segments of a line in the order written, each with its head last. Where a
// language puts the head first, it turns the tokens round, so that one set of rules reads both.
func (l *lexicon) cut(out []segment, tokens []token) []segment {
	if !l.HeadFirst {
		return l.withoutFalseFoods(tokens, segments(out, l.pieces(tokens)))
	}
	slices.Reverse(tokens)
	pieces := l.pieces(tokens)
	slices.Reverse(pieces)
	out = segments(out, pieces)
	for _, s := range out {
		slices.Reverse(s.pieces)
	}
	return l.withoutFalseFoods(tokens, out)
}

// bracketsLast moves what is in brackets to the end, so that "2 plum (Roma) tomatoes" reads as one name.
func bracketsLast(tokens []token) []token {
	var buf [16]token
	inside, outside, depth := buf[:0], tokens[:0], 0
	for _, t := range tokens {
		switch {
		case t.mark && t.text == ")":
			depth = max(depth-1, 0)
		case t.mark && t.text == "(":
			depth++
			fallthrough
		case depth > 0:
			inside = append(inside, t)
		default:
			outside = append(outside, t)
		}
	}
	return tokens[:len(outside)+copy(tokens[len(outside):], inside)]
}

// segments appends the runs of pieces between the joiners.
func segments(out []segment, pieces []piece) []segment {
	joiner, by, start := roleUnknown, unknownWord, 0
	for i, p := range pieces {
		if p.role.joins() {
			out = append(out, segment{joiner: joiner, joinedBy: by, pieces: pieces[start:i]})
			joiner, by, start = p.role, p.at, i+1
		}
	}
	return append(out, segment{joiner: joiner, joinedBy: by, pieces: pieces[start:]})
}

func (s segment) holds(r role) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool { return p.role == r })
}

func (s segment) last() piece {
	if len(s.pieces) == 0 {
		return piece{role: roleFiller}
	}
	return s.pieces[len(s.pieces)-1]
}

// head returns the index of the segment's last food, or -1.
func (s segment) head() int {
	for i, p := range slices.Backward(s.pieces) {
		if p.role == roleFood {
			return i
		}
	}
	return -1
}
