package botauth

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func mustSigner(tb testing.TB, options Options, keys ...Key) *Signer {
	tb.Helper()
	options.Keys = func() []Key { return keys }
	signer, err := NewSigner(options)
	if err != nil {
		tb.Fatal(err)
	}
	return signer
}

// verify checks a signature as a publisher would, from the lines it expects to be covered.
func verify(t *testing.T, x, covered, input, signature string) {
	t.Helper()
	_, parameters, _ := strings.Cut(input, "=")
	public, _ := base64.RawURLEncoding.DecodeString(x)
	raw, _ := base64.StdEncoding.DecodeString(strings.Split(signature, ":")[1])
	if base := covered + "\n\"@signature-params\": " + parameters; !ed25519.Verify(public, []byte(base), raw) {
		t.Errorf("%s does not sign\n%s", signature, base)
	}
}

func TestSignCoversTheAuthorityAndAgent(t *testing.T) {
	key := GenerateKey()
	signer := mustSigner(t, Options{AgentURL: " https://Bot.example/ "}, key, GenerateKey())
	header := http.Header{} // shared, as when a redirect hop copies it
	for target, host := range map[string]string{
		"https://Site.Example:443/a": "site.example", "http://site.example:80/": "site.example",
		"http://site.example:443/": "site.example:443", "http://[::1]:8080/": "[::1]:8080",
	} {
		req, _ := http.NewRequest(http.MethodGet, target, nil)
		req.Header = header
		signer.Sign(req)
		got := signedIn(header)
		expect(t, got.Agent, `"https://bot.example"`)
		verify(t, key.public().X, `"@authority": `+host+"\n"+`"signature-agent": "https://bot.example"`, got.Input, got.Signature)
	}
}

func TestSignaturesAreFreshAndShortLived(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key, req := GenerateKey(), httptest.NewRequest(http.MethodGet, "https://site.example/", nil)
		signer := mustSigner(t, Options{AgentURL: "https://bot.example", Dictionary: true}, key)
		signer.Sign(req)
		first, now := signedIn(req.Header), time.Now().Unix()
		expect(t, first.Agent, `sig1="https://bot.example`+DirectoryPath+`"`)
		start, _, _ := strings.Cut(first.Input, ";nonce=")
		expect(t, start, fmt.Sprintf(`sig1=("@authority" "signature-agent";key="sig1");created=%d;keyid=%q;alg="ed25519";expires=%d`, now, key.String(), now+60))
		signer.Sign(req)
		expect(t, signedIn(req.Header) == first, false)
	})
}

func TestNoAgentURLMeansUnsigned(t *testing.T) {
	req := httptest.NewRequest(http.MethodGet, "https://site.example/", nil)
	mustSigner(t, Options{}, GenerateKey()).Sign(req)
	expect(t, len(req.Header), 0)
}

func TestBadAgentURLs(t *testing.T) {
	for _, agent := range []string{"bot.example", "ftp://bot.example", "https://a:b@bot.example", "https://bot.example?x", "https://bøt.example", "https://a\nb"} {
		if _, err := NewSigner(Options{AgentURL: agent, Keys: func() []Key { return nil }}); err == nil {
			t.Errorf("%q was accepted", agent)
		}
	}
}

func TestDirectoryIsSignedByEveryKeyForThePublicHostWhateverHostAProxySends(t *testing.T) {
	keys := []Key{GenerateKey(), GenerateKey()}
	server := httptest.NewServer(mustSigner(t, Options{AgentURL: "https://Bot.example:443/larder"}, keys...).Directory())
	defer server.Close()
	resp, err := server.Client().Get(server.URL + DirectoryPath)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	var set struct{ Keys []map[string]string }
	if err := json.Unmarshal(body, &set); err != nil || len(set.Keys) != len(keys) {
		t.Fatalf("%v: %s", err, body)
	}
	expect(t, resp.Header.Get("Content-Type"), "application/http-message-signatures-directory+json")
	expect(t, resp.Header.Get("Cache-Control"), "max-age=86400")
	got := signedIn(resp.Header)
	covered := `"@authority";req: bot.example` + "\n" + `"content-digest": ` + resp.Header.Get("Content-Digest")
	for i, published := range set.Keys {
		expect(t, published["kid"], keys[i].String())
		expect(t, published["d"], "")
		verify(t, published["x"], covered, strings.Split(got.Input, ", ")[i], strings.Split(got.Signature, ", ")[i])
	}
}

func BenchmarkSign(b *testing.B) {
	const target = 200 * time.Microsecond
	key, req := GenerateKey(), httptest.NewRequest(http.MethodGet, "https://site.example/soup", nil)
	signer := mustSigner(b, Options{AgentURL: "https://bot.example"}, key)
	// The median is not moved by other work on the machine.
	median := func(work func()) time.Duration {
		times := make([]time.Duration, 2000)
		for i := range times {
			start := time.Now()
			work()
			times[i] = time.Since(start)
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	whole := median(func() { signer.Sign(req) })
	bare := median(func() { ed25519.Sign(key.private, []byte(req.Header.Get("Signature-Input"))) })
	b.ReportMetric(whole.Seconds()*1000, "ms/request")
	b.ReportMetric(float64(whole)/float64(bare), "x-bare-ed25519")
	if whole >= target {
		b.Errorf("signing takes %v, want under %v", whole, target)
	}
}
