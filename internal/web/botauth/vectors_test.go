package botauth

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"larder/internal/testkit"
)

func readVectors[T any](t *testing.T, name string) (vectors T) {
	t.Helper()
	data, err := os.ReadFile(testkit.Shared(t, "data", "signatures", name))
	if err == nil {
		err = json.Unmarshal(data, &vectors)
	}
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

func mustParseKey(t *testing.T, data []byte) Key {
	t.Helper()
	key, err := ParseKey(data)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

type signed struct {
	Agent     string `json:"signature_agent"`
	Input     string `json:"signature_input"`
	Signature string `json:"signature"`
}

func signedIn(h http.Header) signed {
	return signed{h.Get("Signature-Agent"), h.Get("Signature-Input"), h.Get("Signature")}
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

func TestCloudflareVectors(t *testing.T) {
	vectors := readVectors[[]struct {
		signed
		Key          json.RawMessage
		Label, Nonce string
		URL          string `json:"target_url"`
		Created      int64  `json:"created_ms"`
		Expires      int64  `json:"expires_ms"`
	}](t, "web_bot_auth_architecture_v1.json")
	expect(t, len(vectors), 2)
	for _, v := range vectors {
		key, req := mustParseKey(t, v.Key), httptest.NewRequest(http.MethodGet, v.URL, nil)
		signature := requestSignature{
			label: v.Label, nonce: v.Nonce, agent: strings.Trim(v.Agent, `"`),
			created: time.UnixMilli(v.Created), expires: time.UnixMilli(v.Expires),
		}
		signature.apply(req, key)
		got := signedIn(req.Header)
		if v.Agent == "" { // we always name the agent, so this one enters a level lower
			got.Agent = ""
			got.Input, got.Signature = key.sign(v.Label, signature.parameters(key), component{`"@authority"`, req.Host})
		}
		expect(t, got, v.signed)
	}
}

func TestIETFVectors(t *testing.T) {
	v := readVectors[struct {
		Key     json.RawMessage
		Request struct {
			signed
			URL string `json:"target_url"`
		}
		Directory struct {
			signed
			Body      string
			Authority string `json:"request_authority"`
			Digest    string `json:"content_digest"`
		} `json:"directory_response"`
	}](t, "ietf_draft_01_ed25519.json")
	key, created, expires := mustParseKey(t, v.Key), time.Unix(1735689600, 0), time.Unix(4889289600, 0)

	req := httptest.NewRequest(http.MethodGet, v.Request.URL, nil)
	requestSignature{
		label: "sig2", agent: "https://signature-agent.test", dictionary: true, created: created, expires: expires,
		nonce: regexp.MustCompile(`nonce="(.*?)"`).FindStringSubmatch(v.Request.Input)[1],
	}.apply(req, key)
	expect(t, signedIn(req.Header), v.Request.signed)

	response := httptest.NewRecorder()
	writeDirectory(response, []Key{key}, v.Directory.Authority, created, expires)
	expect(t, signedIn(response.Header()), v.Directory.signed)
	expect(t, response.Header().Get("Content-Digest"), v.Directory.Digest)
	expect(t, response.Body.String(), v.Directory.Body)
}

func TestThumbprintVector(t *testing.T) {
	for _, v := range readVectors[[]struct{ Name, JWK, Thumbprint string }](t, "jwk_thumbprint_vectors.json") {
		var public jwk
		if json.Unmarshal([]byte(v.JWK), &public) == nil && v.Name == "ed25519" {
			expect(t, thumbprint(public.X), v.Thumbprint)
			return
		}
	}
	t.Error("no Ed25519 vector")
}
