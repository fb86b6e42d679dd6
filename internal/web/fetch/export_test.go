package fetch

import (
	"crypto/tls"
	"crypto/x509"
)

// Trust puts one certificate in place of the system's authorities. It must come before the first request.
func (g *Gate) Trust(certificate *x509.Certificate) {
	roots := x509.NewCertPool()
	roots.AddCert(certificate)
	g.transport.TLSClientConfig = &tls.Config{RootCAs: roots}
}
