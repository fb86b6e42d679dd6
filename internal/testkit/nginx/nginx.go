// Package nginx puts a real TLS proxy before servers under test.
package nginx

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"larder/internal/testkit"
)

// config sets only paths, TLS and the upstreams. All that bears on proxying is nginx's default.
const config = `daemon off; master_process off; pid %[1]s/pid; error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path %[1]s/a; proxy_temp_path %[1]s/b; fastcgi_temp_path %[1]s/c; uwsgi_temp_path %[1]s/d; scgi_temp_path %[1]s/e;
  upstream larder { %[3]s }
  server {
    listen %[2]s ssl;
    ssl_certificate %[1]s/tls.pem; ssl_certificate_key %[1]s/tls.pem;
    location / { proxy_pass http://larder; }
  }
}`

// Start ends TLS on loopback until the test ends, and takes the upstreams in turn. It returns its URL and a client that trusts it.
func Start(tb testing.TB, upstreams ...net.Addr) (url string, client *http.Client) {
	tb.Helper()
	program := testkit.Program(tb, "nginx", "/usr/sbin/nginx")
	// It takes over the port, the certificate and the client of one of Go's test servers.
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	dir, address, servers := tb.TempDir(), donor.Listener.Addr().String(), ""
	for _, upstream := range upstreams {
		servers += "server " + upstream.String() + "; "
	}
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		tb.Fatal(err)
	}
	for name, content := range map[string][]byte{
		"tls.pem":    append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...),
		"nginx.conf": fmt.Appendf(nil, config, dir, address, servers),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	command := exec.Command(program, "-e", "stderr", "-p", dir, "-c", filepath.Join(dir, "nginx.conf"))
	command.Stderr = tb.Output()
	if err := command.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		_ = command.Wait()
	})
	testkit.AwaitListener(tb, "nginx", address)
	return donor.URL, donor.Client()
}
