package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"
	"time"
)

// seal signs short-lived statements. They need no storage, so any replica can check them.
type seal struct{ key []byte }

// newSeal derives a key for one purpose, so that a statement is good for no other.
func newSeal(secret []byte, purpose string) seal {
	return seal{seal{secret}.mac(purpose)}
}

func (s seal) mac(text string) []byte {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

func (s seal) sign(subject string, expires time.Time) string {
	claim := base64.RawURLEncoding.EncodeToString([]byte(subject)) + "." + strconv.FormatInt(expires.Unix(), 10)
	return claim + "." + base64.RawURLEncoding.EncodeToString(s.mac(claim))
}

// open returns what sign was given. The caller checks the time.
func (s seal) open(signed string) (subject string, expires time.Time, genuine bool) {
	parts := strings.SplitN(signed, ".", 3)
	if len(parts) != 3 {
		return "", time.Time{}, false
	}
	// A part that does not decode cannot sign back to the same text.
	decoded, _ := base64.RawURLEncoding.DecodeString(parts[0])
	seconds, _ := strconv.ParseInt(parts[1], 10, 64)
	subject, expires = string(decoded), time.Unix(seconds, 0)
	return subject, expires, hmac.Equal([]byte(signed), []byte(s.sign(subject, expires)))
}

// A keyring knows the keys of one kind, and has a seal for each, so that retiring a key ends the tokens or
// sessions that it made. It goes by digests, so that the time of a look-up says nothing of a key.
type keyring map[[sha256.Size]byte]seal

func newKeyring(secret []byte, keys []string, purpose func(key string) string) keyring {
	ring := keyring{}
	for _, key := range keys {
		ring[sha256.Sum256([]byte(key))] = newSeal(secret, purpose(key))
	}
	return ring
}

func (ring keyring) sealOf(key string) seal { return ring[sha256.Sum256([]byte(key))] }

func (ring keyring) has(key string) bool { return key != "" && ring.sealOf(key).key != nil }

// open is seal.open with whichever key made the statement.
func (ring keyring) open(signed string) (subject string, expires time.Time, genuine bool) {
	for _, seal := range ring {
		if subject, expires, genuine := seal.open(signed); genuine {
			return subject, expires, true
		}
	}
	return "", time.Time{}, false
}
