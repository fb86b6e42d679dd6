package botauth_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/web/botauth"
)

// The check is written from RFC 9421 and RFC 7638, and shares no code with the signer.
func TestAPublisherCanVerifyEveryRequestWithThePublishedKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		first, second := l.Web.Site("a.example"), l.Web.Site("b.example")
		l.Keep("hummus", first.Handle("/old", testkit.Status(http.StatusFound, "Location", second.Recipe("/hummus", "Hummus"))))

		x := apptest.JSON[struct{ Keys []struct{ X string } }](t, l.Call(http.MethodGet, botauth.DirectoryPath, ""), http.StatusOK).Keys[0].X
		key, _ := base64.RawURLEncoding.DecodeString(x)
		thumbprint := sha256.Sum256([]byte(`{"crv":"Ed25519","kty":"OKP","x":"` + x + `"}`))
		for _, site := range []*testkit.Site{first, second} {
			if len(site.Requests()) != 2 {
				t.Fatalf("%s saw %q", site.Host, site.Paths())
			}
			for _, r := range site.Requests() {
				_, parameters, _ := strings.Cut(r.Header.Get("Signature-Input"), "=")
				signature, _ := base64.StdEncoding.DecodeString(strings.Split(r.Header.Get("Signature"), ":")[1])
				holdsFor := func(host string) bool {
					const base = "\"@authority\": %s\n\"signature-agent\": \"http://larder.test\"\n\"@signature-params\": %s"
					return ed25519.Verify(key, fmt.Appendf(nil, base, host, parameters), signature)
				}
				if !holdsFor(site.Host) || holdsFor("other.example") {
					t.Errorf("%s%s is not signed for its host alone", site.Host, r.Path)
				}
				for _, part := range []string{
					`("@authority" "signature-agent")`, `;tag="web-bot-auth"`, fmt.Sprint(";created=", r.At.Unix()), fmt.Sprint(";expires=", r.At.Unix()+60),
					`;keyid="` + base64.RawURLEncoding.EncodeToString(thumbprint[:]) + `"`,
				} {
					if !strings.Contains(parameters, part) {
						t.Errorf("%s lacks %s", parameters, part)
					}
				}
			}
		}
	})
}
