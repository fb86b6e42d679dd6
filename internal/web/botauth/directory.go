package botauth

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// DirectoryPath is where verifiers look for the public keys.
const DirectoryPath = "/.well-known/http-message-signatures-directory"

// DirectoryMaxAge is how long verifiers may cache the directory, and so how
// long a new key may be unknown to them.
const DirectoryMaxAge = 24 * time.Hour

// Cloudflare compares the media type byte for byte, so it takes no charset.
const directoryMediaType = "application/http-message-signatures-directory+json"

// Directory returns the handler for DirectoryPath: every key's public part,
// in a response that each of them signs for the public URL's host. The request's own Host
// is no guide: a proxy in front may have replaced it, and anyone can send any.
// Without a public URL the response is unsigned.
func (s *Signer) Directory() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		keys := s.keys()
		if len(keys) == 0 {
			http.Error(w, "No signing key is loaded yet.", http.StatusServiceUnavailable)
			return
		}
		now := time.Now()
		// The signatures must outlast the oldest cached copy.
		writeDirectory(w, keys, s.authority, now, now.Add(2*DirectoryMaxAge))
	})
}

func writeDirectory(w http.ResponseWriter, keys []Key, host string, created, expires time.Time) {
	var set struct {
		Keys []jwk `json:"keys"`
	}
	for _, key := range keys {
		set.Keys = append(set.Keys, key.public())
	}
	body, _ := json.Marshal(set) // strings always marshal
	sum := sha256.Sum256(body)
	digest := "sha-256=" + byteSequence(sum[:])

	inputs, signatures := make([]string, len(keys)), make([]string, len(keys))
	for i, key := range keys {
		label := "binding"
		if i > 0 {
			label += strconv.Itoa(i + 1)
		}
		parameters := fmt.Sprintf(`;created=%d;expires=%d;keyid=%q;tag="http-message-signatures-directory"`,
			created.Unix(), expires.Unix(), key.id)
		inputs[i], signatures[i] = key.sign(label, parameters,
			component{`"@authority";req`, host}, component{`"content-digest"`, digest})
	}
	header := w.Header()
	header.Set("Content-Type", directoryMediaType)
	header.Set("Cache-Control", fmt.Sprintf("max-age=%.0f", DirectoryMaxAge.Seconds()))
	header.Set("Content-Digest", digest)
	if host != "" {
		header.Set("Signature-Input", strings.Join(inputs, ", "))
		header.Set("Signature", strings.Join(signatures, ", "))
	}
	_, _ = w.Write(body) // a client that left needs no answer
}
