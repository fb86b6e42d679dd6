// Package botauth signs requests so that publishers can verify who sent them
// (Web Bot Auth: RFC 9421 with Ed25519), and serves the key directory.
package botauth

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
)

const pemType = "PRIVATE KEY"

// Key is an Ed25519 signing key. Get one from GenerateKey or ParseKey.
type Key struct {
	private ed25519.PrivateKey
	id      string
}

// jwk is the public part of a JSON Web Key (RFC 8037).
type jwk struct {
	Type  string `json:"kty"`
	Curve string `json:"crv"`
	ID    string `json:"kid"`
	X     string `json:"x"`
	Use   string `json:"use"`
}

// GenerateKey returns a new random key.
func GenerateKey() Key {
	seed := make([]byte, ed25519.SeedSize)
	rand.Read(seed)
	return newKey(ed25519.NewKeyFromSeed(seed))
}

func newKey(private ed25519.PrivateKey) Key {
	key := Key{private: private}
	key.id = thumbprint(key.public().X)
	return key
}

// ParseKey reads a private key in PKCS#8 PEM or as a JWK. Its errors never quote the key.
func ParseKey(data []byte) (Key, error) {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	if bytes.HasPrefix(data, []byte("{")) {
		return parseJWK(data)
	}
	return parsePEM(data)
}

func parsePEM(data []byte) (Key, error) {
	const advice = "make one with: openssl genpkey -algorithm ed25519"
	block, _ := pem.Decode(data)
	if block == nil {
		return Key{}, errors.New("the signing key is neither PEM nor a JWK; " + advice)
	}
	if block.Type != pemType {
		return Key{}, fmt.Errorf("the signing key is a PEM %q, not an unencrypted PKCS#8 %q; %s", block.Type, pemType, advice)
	}
	parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	if err != nil {
		return Key{}, errors.New("the signing key's PEM block is damaged or not PKCS#8; " + advice)
	}
	private, ok := parsed.(ed25519.PrivateKey)
	if !ok {
		return Key{}, fmt.Errorf("the signing key is a %T, not Ed25519; %s", parsed, advice)
	}
	return newKey(private), nil
}

func parseJWK(data []byte) (Key, error) {
	var given struct {
		jwk
		D string `json:"d"`
	}
	if json.Unmarshal(data, &given) != nil {
		return Key{}, errors.New("the signing key starts like a JWK but is not a JSON object of strings")
	}
	if given.Type != "OKP" || given.Curve != "Ed25519" {
		return Key{}, errors.New(`the signing key's JWK is not one Ed25519 key: it needs "kty": "OKP" and "crv": "Ed25519"`)
	}
	if given.D == "" {
		return Key{}, errors.New(`the signing key's JWK is a public key: it has no "d"`)
	}
	seed, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(given.D, "="))
	if err != nil || len(seed) != ed25519.SeedSize {
		return Key{}, errors.New(`the signing key's "d" is not 32 bytes in base64url`)
	}
	key := newKey(ed25519.NewKeyFromSeed(seed))
	if given.X != "" && strings.TrimRight(given.X, "=") != key.public().X {
		return Key{}, errors.New(`the signing key's "x" does not belong to its "d"`)
	}
	return key, nil
}

// PEM returns the private key in PKCS#8 PEM.
func (k Key) PEM() []byte {
	der, _ := x509.MarshalPKCS8PrivateKey(k.private) // fails only for other kinds of key
	return pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: der})
}

// String returns the JWK thumbprint, which signatures carry as keyid, so that printing a Key does not reveal it.
func (k Key) String() string { return k.id }

func (k Key) public() jwk {
	x := base64.RawURLEncoding.EncodeToString(k.private.Public().(ed25519.PublicKey))
	return jwk{Type: "OKP", Curve: "Ed25519", ID: k.id, X: x, Use: "sig"}
}

// thumbprint follows RFC 7638, which fixes the members and their order.
func thumbprint(x string) string {
	sum := sha256.Sum256([]byte(`{"crv":"Ed25519","kty":"OKP","x":"` + x + `"}`))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}
