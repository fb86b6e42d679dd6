package botauth

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"larder/internal/weburl"
)

// requestLifetime is short because, until it ends, whoever saw a signature can
// replay it to the same host.
const requestLifetime = time.Minute

// Options configure a Signer.
type Options struct {
	// AgentURL is the server's public URL. Without it, requests go unsigned.
	AgentURL string
	// Dictionary sends Signature-Agent in the IETF draft's form, which names
	// the directory itself, instead of the quoted URL that Cloudflare documents.
	Dictionary bool
	// Keys is called for each signature. The first key signs; all are published.
	Keys func() []Key
}

// Signer signs requests and serves the key directory. It is safe for concurrent use.
type Signer struct {
	agent      string
	authority  string // of the public URL
	dictionary bool
	keys       func() []Key
}

// NewSigner checks the options and returns a Signer.
func NewSigner(options Options) (*Signer, error) {
	signer := &Signer{dictionary: options.Dictionary, keys: options.Keys}
	if options.AgentURL == "" {
		return signer, nil
	}
	public, err := url.Parse(strings.TrimSpace(options.AgentURL))
	if err != nil || !weburl.IsWeb(public) {
		return nil, errors.New("the public URL must look like https://bot.example.com")
	}
	if public.User != nil || public.RawQuery != "" || public.Fragment != "" {
		return nil, errors.New("the public URL is sent to publishers, so it may hold no credentials, query or fragment")
	}
	if strings.ContainsFunc(public.Host, func(r rune) bool { return r > '~' }) {
		return nil, errors.New("the public URL is sent in a header, so its host must be in ASCII (the xn-- form)")
	}
	signer.authority = authority(public.Scheme, public.Host)
	signer.agent = public.Scheme + "://" + strings.ToLower(public.Host) + strings.TrimRight(public.EscapedPath(), "/")
	if options.Dictionary {
		signer.agent += DirectoryPath
	}
	return signer, nil
}

// Sign sets Signature-Agent, Signature-Input and Signature, replacing earlier
// ones. Call it just before sending, and again for each redirect hop. It does
// nothing without an AgentURL or a key.
func (s *Signer) Sign(req *http.Request) {
	keys := s.keys()
	if s.agent == "" || len(keys) == 0 {
		return
	}
	var nonce [64]byte
	rand.Read(nonce[:])
	now := time.Now()
	requestSignature{
		label: "sig1", agent: s.agent, dictionary: s.dictionary,
		created: now, expires: now.Add(requestLifetime),
		nonce: base64.StdEncoding.EncodeToString(nonce[:]),
	}.apply(req, keys[0])
}

// requestSignature is all that goes into a signature besides the request and key.
type requestSignature struct {
	label, agent, nonce string
	dictionary          bool
	created, expires    time.Time
}

func (r requestSignature) apply(req *http.Request, key Key) {
	agent := component{`"signature-agent"`, strconv.Quote(r.agent)}
	header := agent.value
	if r.dictionary {
		agent.name += ";key=" + strconv.Quote(r.label)
		header = r.label + "=" + agent.value
	}
	host := component{`"@authority"`, authority(req.URL.Scheme, cmp.Or(req.Host, req.URL.Host))}
	input, signature := key.sign(r.label, r.parameters(key), host, agent)
	req.Header.Set("Signature-Agent", header)
	req.Header.Set("Signature-Input", input)
	req.Header.Set("Signature", signature)
}

func (r requestSignature) parameters(key Key) string {
	return fmt.Sprintf(`;created=%d;keyid=%q;alg="ed25519";expires=%d;nonce=%q;tag="web-bot-auth"`,
		r.created.Unix(), key.id, r.expires.Unix(), r.nonce)
}

// A component is a part of a message that a signature covers.
type component struct{ name, value string }

// sign returns one member each for Signature-Input and Signature (RFC 9421, 2.5).
func (k Key) sign(label, parameters string, covered ...component) (input, signature string) {
	var base []byte
	names := make([]string, len(covered))
	for i, c := range covered {
		names[i] = c.name
		base = fmt.Appendf(base, "%s: %s\n", c.name, c.value)
	}
	input = "(" + strings.Join(names, " ") + ")" + parameters
	base = fmt.Appendf(base, `"@signature-params": %s`, input)
	return label + "=" + input, label + "=" + byteSequence(ed25519.Sign(k.private, base))
}

// byteSequence writes bytes as a structured header field does.
func byteSequence(data []byte) string { return ":" + base64.StdEncoding.EncodeToString(data) + ":" }

// authority is the host in lower case, without the scheme's default port.
func authority(scheme, host string) string {
	defaultPort := ":80"
	if scheme == "https" {
		defaultPort = ":443"
	}
	return strings.TrimSuffix(strings.ToLower(host), defaultPort)
}
