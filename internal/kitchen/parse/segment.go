package parse

import (
	"slices"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// segment is a run of a line that names at most one food. "2 lemons or limes,
// halved" has three.
type segment struct {
	joiner   food.Role       // what stands between it and the segment before
	joinedBy language.WordID // the joiner's phrase
	pieces
	// promisedAfter is what later words say is left out of its food.
	promisedAfter food.Content
}

// pieces is a run of listed phrases and unknown words.
type pieces []food.Piece

// room holds the segments of most lines, so that reading one leaves no garbage.
type room struct {
	segments [12]segment
	pieces   [32]food.Piece
}

var spareRooms = sync.Pool{New: func() any { return new(room) }}

// cut returns the segments of a line in the order written, each with its head last. Where a
// language puts the head first, it turns the tokens round, so that one set of rules reads both.
func (rd reader) cut(out []segment, room []food.Piece, tokens []food.Token) []segment {
	if !rd.HeadFirst {
		return segments(out, rd.AppendPieces(room, tokens))
	}
	slices.Reverse(tokens)
	all := rd.AppendPieces(room, tokens)
	slices.Reverse(all)
	out = segments(out, all)
	for _, s := range out {
		slices.Reverse(s.pieces)
	}
	return out
}

// bracketsLast moves what is in brackets to the end, so that "2 plum (Roma) tomatoes" reads as one name.
func bracketsLast(tokens []food.Token) []food.Token {
	if !slices.ContainsFunc(tokens, func(t food.Token) bool { return t.Mark }) {
		return tokens
	}
	var buf [16]food.Token
	inside, outside, depth := buf[:0], tokens[:0], 0
	for _, t := range tokens {
		switch {
		case t.Mark && t.Text == ")":
			depth = max(depth-1, 0)
		case t.Mark && t.Text == "(":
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
func segments(out []segment, all pieces) []segment {
	joiner, by, start := food.RoleUnknown, language.Unknown, 0
	for i, p := range all {
		if p.Role.Joins() {
			out = append(out, segment{joiner: joiner, joinedBy: by, pieces: all[start:i]})
			joiner, by, start = p.Role, p.At, i+1
		}
	}
	return append(out, segment{joiner: joiner, joinedBy: by, pieces: all[start:]})
}

func (ps pieces) holds(r food.Role) bool {
	return slices.ContainsFunc(ps, func(p food.Piece) bool { return p.Role == r })
}

func (ps pieces) last() food.Piece {
	if len(ps) == 0 {
		return food.Piece{Role: food.RoleFiller}
	}
	return ps[len(ps)-1]
}

// head returns the index of the last food, or -1.
func (ps pieces) head() int {
	for i, p := range slices.Backward(ps) {
		if p.Role == food.RoleFood {
			return i
		}
	}
	return -1
}
