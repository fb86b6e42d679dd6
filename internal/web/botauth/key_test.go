package botauth

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"
)

func TestKeySurvivesSaving(t *testing.T) {
	key := GenerateKey()
	onWindows := "\ufeff" + strings.ReplaceAll(string(key.PEM()), "\n", "\r\n")
	expect(t, mustParseKey(t, key.PEM()).String(), key.String())
	expect(t, mustParseKey(t, []byte(onWindows)).String(), key.String())
	expect(t, fmt.Sprintf("%+v", key), key.String())
	expect(t, GenerateKey().String() == key.String(), false)
}

func TestParseKeyNamesTheFault(t *testing.T) {
	ec, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	ecDER, _ := x509.MarshalPKCS8PrivateKey(ec)
	block := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	secret := base64.RawURLEncoding.EncodeToString(GenerateKey().private.Seed())
	const okp = `{"kty":"OKP","crv":"Ed25519",`
	for data, cause := range map[string]string{
		"":                                     "neither PEM nor a JWK",
		secret:                                 "neither PEM nor a JWK",
		block("OPENSSH PRIVATE KEY", ecDER):    "OPENSSH",
		block(pemType, ecDER[:20]):             "damaged",
		block(pemType, ecDER):                  "not Ed25519",
		okp:                                    "not a JSON object",
		`{"kty":"RSA"}`:                        "not one Ed25519 key",
		okp + `"x":"AA"}`:                      "public key",
		okp + `"d":"AA"}`:                      "32 bytes",
		okp + `"x":"AA","d":"` + secret + `"}`: "does not belong",
	} {
		if _, err := ParseKey([]byte(data)); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), secret) {
			t.Errorf("%q: %v, want %q", data, err, cause)
		}
	}
}
